// With `prefers-reduced-motion`, the scene shows only where each animation ends.
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const RESULT_PART = /^(face-|second-(?!die)|windy|next-|ready)/;
const [DIE_MASK, TREE_MASK] = ["#die", "#leaves"].map((selector) =>
  [...document.querySelectorAll(`${selector} [data-light]`)].reduce(
    (mask, led) => mask | (1 << led.dataset.light),
    0,
  ),
);

// Returns `view` without its animation. `drawnView` is the view that is on the screen.
export function removeMotion(view, drawnView) {
  if (!reducedMotion.matches || !view.awake) return view;
  let { idleFrame: frame, parts } = view;
  const isRolling = !view.status.length;
  if (isRolling) {
    // The die is blank until the result, so that a repeated face is seen as a new roll.
    frame = drawnView.frame & ~DIE_MASK;
    parts = drawnView.parts.filter((name) => !RESULT_PART.test(name));
  } else if ((view.frame ^ frame) & DIE_MASK && !parts.includes("won")) {
    parts = drawnView.parts ?? parts; // the face's part follows the pips, which are moving
  }
  // A child would count the leaves of a wind that stands still.
  if (parts.includes("windy") || (isRolling && parts.includes("hedgehogs"))) frame &= ~TREE_MASK;
  return { ...view, frame, parts };
}
