// Shows the games that a link or a file brings, and asks before they replace the family's.
import { createElement, createIcon } from "./elements.js";

const MAX_TEXT_LENGTH = 65_536; // far over the validator's limit, so a text that is cut is rejected
const dialog = document.querySelector("#import");

// `games` is from portable/toy_settings.py.
export function drawGames(parent, games) {
  const createFace = ([icon, name]) =>
    createElement("i", {}, createIcon(icon), createElement("span", { className: "unseen" }, name));
  const createRow = ([text, faces]) => createElement("p", {}, text, ...faces.map(createFace));
  const createItem = ({ title, rows }) =>
    createElement("div", {}, createElement("b", {}, title), ...rows.map(createRow));
  parent.querySelector(".game-list").replaceChildren(...games.map(createItem));
}

export function addImportListeners(callBridge) {
  let givenText;
  const getPreview = () => JSON.parse(callBridge("preview_settings", givenText));

  function showPreview(text) {
    givenText = text.slice(0, MAX_TEXT_LENGTH);
    const { games = [], error, detail = "" } = getPreview();
    const [alert, ...question] = dialog.querySelector(".panel").children;
    alert.replaceChildren(error, createElement("p", { className: "note", lang: "en" }, detail));
    alert.hidden = !error;
    for (const element of question) element.hidden = !!error;
    drawGames(dialog, games);
    if (!dialog.open) dialog.showModal();
  }

  function importLink() {
    const text = new URLSearchParams(location.hash.slice(1)).get("settings");
    if (text !== null) showPreview(text);
  }

  document.querySelector("#toy").addEventListener("change", async ({ target }) => {
    if (!target.files?.length) return;
    showPreview(await target.files[0].slice(0, MAX_TEXT_LENGTH).text());
    target.value = ""; // so that choosing the same file again is a change
  });
  dialog.querySelector("#confirm-import").addEventListener("click", () => {
    callBridge("replace_settings", getPreview().text);
    dialog.close();
    document.dispatchEvent(new Event("settingschange"));
  });
  // The fragment stays until the answer, because a new release may reload the page.
  dialog.addEventListener("close", () => history.replaceState(null, "", location.pathname));
  document.addEventListener("settingschange", () => dialog.open && showPreview(givenText));
  addEventListener("hashchange", importLink);
  importLink();
}
