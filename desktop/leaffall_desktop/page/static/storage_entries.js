// An entry is one version of one file: { text, modifiedMs, history }. A deleted file's `text` is
// null. `history` has a [writerId, step] pair for each recent writer's last write, newest first.
// Steps order the versions; `modifiedMs` is only for display.
const WRITER_ID = crypto.getRandomValues(new Uint32Array(1))[0].toString(36); // one per page load
// An ancestor whose writer is no longer listed counts as diverged, which costs one restore point.
const MAX_HISTORY_LENGTH = 16;
const SAVE_NAME = "game";
const DIVERGED_PREFIX = "diverged/"; // bridge.py makes each such file a restore point

const getStep = (entry) => entry?.history[0][1] ?? 0;

// `previous` is the entry that the new one replaces, if the writer has one.
export function createEntry(text, previous, modifiedMs) {
  const otherWriters = previous?.history.filter(([writerId]) => writerId !== WRITER_ID) ?? [];
  const history = [[WRITER_ID, getStep(previous) + 1], ...otherWriters];
  return { text, modifiedMs, history: history.slice(0, MAX_HISTORY_LENGTH) };
}

// A total order, so that all tabs and replicas converge, in whatever order they merge.
function supersedesEntry(entry, other) {
  if (getStep(entry) !== getStep(other)) return getStep(entry) > getStep(other);
  return entry.history[0][0] > other.history[0][0];
}

function descendsFromEntry(entry, other) {
  const [otherWriterId, otherStep] = other.history[0];
  return entry.history.some(([writerId, step]) => writerId === otherWriterId && step >= otherStep);
}

// In both functions, each parameter maps file names to entries.
export function hasNewerEntries(entries, others) {
  return Object.entries(entries).some(([name, entry]) => supersedesEntry(entry, others[name]));
}

// Takes each file's entry with the most steps. If the two saves have diverged, keeps both.
export function mergeEntries(entries, others) {
  const newer = Object.entries(entries).filter(([name, entry]) =>
    supersedesEntry(entry, others[name]),
  );
  const merged = { ...others, ...Object.fromEntries(newer) };
  const winner = merged[SAVE_NAME];
  for (const save of [entries[SAVE_NAME], others[SAVE_NAME]]) {
    if (save?.text && save.text !== winner.text && !descendsFromEntry(winner, save)) {
      merged[DIVERGED_PREFIX + save.history[0].join("-")] ??= save;
    }
  }
  return merged;
}
