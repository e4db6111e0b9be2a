// Opens and closes the dialogs.
import { rollButton } from "./buttons.js";

const DOUBLE_TAP_MS = 700;
const main = document.querySelector("main");

function containsPoint(element, { clientX, clientY }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
}

// The second tap of a double tap must not reach the control that the dialog covered.
function closeAfterTap(dialog) {
  dialog.close();
  main.classList.add("ignoring-taps");
  setTimeout(() => main.classList.remove("ignoring-taps"), DOUBLE_TAP_MS);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

for (const dialog of document.querySelectorAll("#setup, #help")) {
  const openButton = document.querySelector(`#open-${dialog.id}`);
  let openedByKeyboard;
  openButton.addEventListener("click", (event) => {
    openedByKeyboard = !event.detail; // `detail` is the pointer's click count
    dialog.showModal();
  });
  // A tap on the backdrop closes the dialog, so a child who opens one soon returns to the game.
  // The second tap of a double tap on the opening button also lands on the backdrop.
  dialog.addEventListener("click", (event) => {
    const isOnBackdrop = event.target === dialog && !containsPoint(openButton, event);
    if (isOnBackdrop || event.target.closest(".done")) closeAfterTap(dialog);
  });
  // Move the focus off the opening button, so that Space rolls and does not reopen the dialog.
  dialog.addEventListener("close", () => {
    if (openedByKeyboard) rollButton.focus();
    else document.activeElement.blur();
  });
}
