// The firmware's files. Reads and writes are synchronous, in memory. Each change is then merged
// into two replicas: Web Storage, which is synchronous and so survives an immediate reload, and
// IndexedDB, which reports when a write is durable.
import { runTransaction } from "./storage_database.js";
import { createEntry, hasNewerEntries, mergeEntries } from "./storage_entries.js";
import { readLegacyEntries } from "./storage_legacy.js";
import { readWebStorage, SITE_PATH, writeWebStorage } from "./web_storage.js";

const SITE_KEY = `leaffall files ${SITE_PATH}`; // in both replicas
// Other sites of the host can fill localStorage. sessionStorage has its own quota.
const WEB_STORAGE_AREAS = ["localStorage", "sessionStorage"];
const STALL_TIMEOUT_MS = 2000;

// Dispatches "replaced" when a file has changed other than by `write`, and "change" when the
// status may have changed.
export class Storage extends EventTarget {
  #isFailing = false;
  #hasAnswered = false; // the database has been read, or cannot be used at all
  #entries = {};
  #isSyncQueued = false;
  #syncCount = 0;
  #lastSyncNumbers = { committed: 0, failed: 0 };
  #isWebStorageFailing = false;
  #persistenceRequested = false;

  // Reads Web Storage before it returns. Resolves within STALL_TIMEOUT_MS, and never rejects.
  async open() {
    const syncIfVisible = () => {
      if (!document.hidden) this.#queueSync();
    };
    addEventListener("storage", ({ key }) => key === SITE_KEY && syncIfVisible());
    document.addEventListener("visibilitychange", syncIfVisible);
    await this.#syncReplicas();
    if (this.#isFailing && !this.listNames()[0]) this.#acceptEntries(await readLegacyEntries());
  }

  // Some browsers show a permission prompt, so call this only after user input.
  requestPersistence() {
    if (this.#persistenceRequested) return;
    this.#persistenceRequested = true;
    navigator.storage?.persist?.().catch(() => {});
  }

  // Returns null if there is no such file.
  read(name) {
    return this.#entries[name]?.text ?? null;
  }

  getTimeMs(name) {
    return this.#entries[name]?.modifiedMs;
  }

  // See BrowserStorage.get_status.
  getStatus() {
    if (!this.#isFailing) return "ok";
    return this.#hasAnswered ? "failing" : "unread";
  }

  listNames() {
    return Object.keys(this.#entries).filter((name) => this.read(name) !== null);
  }

  // A `text` of null deletes the file. `timeMs` defaults to now.
  write(name, text, timeMs) {
    this.#entries[name] = createEntry(text, this.#entries[name], Number(timeMs) || Date.now());
    this.#queueSync();
  }

  // A microtask commits all files of one step together, and still runs while the page unloads.
  #queueSync() {
    if (this.#isSyncQueued) return;
    this.#isSyncQueued = true;
    queueMicrotask(() => {
      this.#isSyncQueued = false;
      this.#syncReplicas();
    });
  }

  // Merging is idempotent, so calls may overlap, and a stalled transaction may finish at any time.
  #syncReplicas() {
    const syncNumber = ++this.#syncCount;
    this.#syncWebStorage();
    return new Promise((resolve) => {
      const timeoutSignal = AbortSignal.timeout(STALL_TIMEOUT_MS);
      const finishSync = (result) => {
        timeoutSignal.onabort = null;
        this.#recordResult(result, syncNumber);
        resolve();
      };
      timeoutSignal.onabort = () => finishSync("failed");
      this.#syncDatabase().then(
        () => finishSync("committed"),
        (error) => {
          this.#hasAnswered ||= error.name !== "UnknownError"; // IndexedDB's transient error
          finishSync("failed");
        },
      );
    });
  }

  #syncWebStorage() {
    const stored = WEB_STORAGE_AREAS.map((area) => readWebStorage(area, SITE_KEY) ?? {}).reduce(
      mergeEntries,
    );
    this.#acceptEntries(stored);
    this.#isWebStorageFailing =
      hasNewerEntries(this.#entries, stored) &&
      !WEB_STORAGE_AREAS.some((area) => writeWebStorage(area, SITE_KEY, this.#entries));
  }

  // The site's first transaction copies the files of earlier releases.
  #syncDatabase() {
    return runTransaction(async (store) => {
      const stored = await store.get(SITE_KEY);
      this.#acceptEntries(stored ?? (await readLegacyEntries(store)));
      this.#hasAnswered = true;
      this.#syncWebStorage();
      if (stored && !hasNewerEntries(this.#entries, stored)) return;
      await store.put(this.#entries, SITE_KEY);
    });
  }

  #acceptEntries(entries) {
    const previous = this.#entries;
    this.#entries = mergeEntries(previous, entries);
    const hasChanged = (name) => this.read(name) !== (previous[name]?.text ?? null);
    if (Object.keys(this.#entries).some(hasChanged)) this.dispatchEvent(new Event("replaced"));
  }

  // A commit includes the writes of all earlier syncs, so it clears their failures.
  #recordResult(result, syncNumber) {
    const numbers = this.#lastSyncNumbers;
    numbers[result] = Math.max(numbers[result], syncNumber);
    const wasFailing = this.#isFailing;
    this.#isFailing = numbers.failed > numbers.committed || this.#isWebStorageFailing;
    if (wasFailing || this.#isFailing) this.dispatchEvent(new Event("change"));
  }
}
