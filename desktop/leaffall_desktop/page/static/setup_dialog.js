// Draws the setup dialog from the bridge's groups of options, and reports each choice to it.
import { createElement, createIcon } from "./elements.js";
import { currentLanguage, getText } from "./language.js";

const TIME_UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60 }); // in seconds
const MAX_NAME_LENGTH = 20;
const dialog = document.querySelector("#setup");
const querySelector = (selector) => dialog.querySelector(selector);
const content = querySelector(".dialog-content");
const UNLOCK_CODE = querySelector("#lock b").textContent;
const unlockInput = querySelector("#lock input");
const tabs = [...dialog.querySelectorAll("[aria-controls]")];
const getPanel = (tab) => querySelector(`#${tab.getAttribute("aria-controls")}`);

let tappedSelector; // of the last control that was tapped

// Calls showPanel() when a panel appears, applyChoice(name, value) with an integer value for each
// named control, applyName(text) for a game's name, and applyLanguage(code) for a language.
export function addSetupListeners({ showPanel, applyChoice, applyName, applyLanguage }) {
  function selectTab(selectedTab) {
    for (const tab of tabs) {
      tab.ariaCurrent = tab === selectedTab;
      getPanel(tab).hidden = tab !== selectedTab;
    }
    content.scrollTop = 0;
    tappedSelector = undefined;
    showPanel();
  }

  const openButton = document.querySelector("#open-setup");
  openButton.addEventListener("click", () => {
    unlockInput.value = "";
    updateLock();
    selectTab(tabs[0]);
  });
  openButton.disabled = false;
  for (const tab of tabs) tab.addEventListener("click", () => selectTab(tab));
  content.addEventListener("input", ({ target }) => {
    if (target === unlockInput) updateLock();
    else if (target.type === "text") applyName(target.value);
  });
  content.addEventListener("click", ({ target }) => {
    // A tap passes through a locked control to its panel. The browser then points to the lock.
    if (target.matches(":has(> .lockable)")) unlockInput.reportValidity();
    const control = target.closest("button, [role=switch]");
    if (!control || control.matches(":disabled, [aria-disabled=true]")) return;
    if (control.question && !confirm(control.question)) return;
    tappedSelector = getControlSelector(control);
    if (control.closest("#languages")) applyLanguage(control.value);
    else if (control.name) applyChoice(control.name, Number(control.checked ?? control.value));
  });
}

// Back and Restore do not cover the dice, the language or speech, so taps alone cannot change them.
function updateLock() {
  const code = unlockInput.value.trim();
  const isUnlocked = code === UNLOCK_CODE;
  for (const fieldset of dialog.querySelectorAll(".lockable")) fieldset.disabled = !isUnlocked;
  querySelector("#lock use").setAttribute("href", isUnlocked ? "#icon-tick" : "#icon-lock");
  unlockInput.setCustomValidity(isUnlocked ? "" : getText("Type the number beside the lock."));
  if (!UNLOCK_CODE.startsWith(code)) unlockInput.reportValidity();
  if (isUnlocked) unlockInput.blur(); // hides the on-screen keyboard
}

export function drawSetupDialog(optionsJson) {
  const { sections, switches, settingsFile } = JSON.parse(optionsJson);
  const focusedSelector = getControlSelector(document.activeElement);
  const getTappedTop = () => querySelector(tappedSelector)?.getBoundingClientRect().top;
  const previousTop = getTappedTop();
  for (const [id, groups] of Object.entries(sections)) {
    querySelector(`#${id}`).replaceChildren(...groups.map(createGroup));
  }
  for (const [key, isOn] of Object.entries(switches)) querySelector(`[name=${key}]`).checked = isOn;
  querySelector("#download-settings").href =
    `data:application/json,${encodeURIComponent(settingsFile)}`;

  // The control that was just tapped must not move, although the panel's height may change.
  // If it is gone, the editor has opened or closed, and the panel starts from its top.
  const isGone = previousTop !== undefined && getTappedTop() === undefined;
  const scrollTop = isGone ? 0 : content.scrollTop + (getTappedTop() - previousTop || 0);
  content.style.setProperty("--min-height", `${scrollTop && scrollTop + content.clientHeight}px`);
  content.scrollTop = scrollTop;
  // The focused control may have been replaced, so focus its replacement.
  querySelector(isGone ? "#dice button" : focusedSelector)?.focus({ preventScroll: true });
}

function getControlSelector({ name, value }) {
  return `.panel:not([hidden]) [name="${name}"]:is(input, [value="${CSS.escape(value)}"])`;
}

// The CSS hides each part that is empty. `input` is the value of a text field.
function createGroup({ name, label, options, note = "", alert = "", input }) {
  const properties = { name, value: input, ariaLabel: label, maxLength: MAX_NAME_LENGTH };
  return createElement(
    "fieldset",
    { className: name },
    createElement("legend", {}, label),
    createElement("p", {}, note),
    ...(input === undefined ? [] : [createElement("input", properties)]),
    ...options.map((option) => createButton(name, option)),
    Object.assign(createElement("p", {}, alert), { role: "alert" }),
  );
}

// An option has a visible `label` or else a `title`. A `question` must be confirmed first.
function createButton(name, { value, label = "", title = "", icons = [], ...option }) {
  const { chosen, disabled, question, timeMs, badge = "", text = "" } = option;
  const caption = createElement("span", {}, timeMs ? `${label} · ${formatAge(timeMs)}` : label);
  caption.append(createElement("mark", {}, badge), createElement("small", {}, text));
  const properties = { name, value, title, question, ariaPressed: chosen, ariaDisabled: disabled };
  const picture = createElement("span", { className: "picture" }, ...icons.map(createIcon));
  return createElement("button", properties, picture, label && caption);
}

function formatAge(timeMs) {
  const seconds = Math.max(0, Date.now() - timeMs) / 1000;
  const [unit, length] = TIME_UNITS.find(([, length]) => seconds >= 2 * length) ?? ["second", 1];
  const format = new Intl.RelativeTimeFormat(currentLanguage, { numeric: "auto" });
  return format.format(-Math.floor(seconds / length), unit);
}
