// Chooses the language, loads its catalogue, and translates the document's static text.
// A browser's own translation rewrites the text and `lang`, so neither is ever read back.
import { fetchFile } from "./fetch_file.js";

const STORAGE_NAME = "language";
const SOURCE_LANGUAGE = "en";
const LOAD_TIMEOUT_MS = 10_000;
const root = document.documentElement;
const languageButtons = [...document.querySelectorAll("#languages button")];
const languages = languageButtons.map((button) => button.value);

export let currentLanguage = SOURCE_LANGUAGE;
export let catalogueJson; // undefined until a catalogue has been loaded
export const languageEvents = new EventTarget(); // dispatches "change"
let requestedLanguage = SOURCE_LANGUAGE;
let messages = {};

// Returns the translation of the English `text`.
export function getText(text) {
  return messages[text]?.[0] ?? text;
}

// Sets the English `text` as the element's message, and shows its translation.
export function setText(element, text) {
  element.dataset.text = text;
  element.textContent = getText(text);
}

function getDeviceLanguage() {
  const preferred = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  return preferred.find((language) => languages.includes(language)) ?? SOURCE_LANGUAGE;
}

// Choosing the device's own language clears the choice, so that the page follows the device again.
export function chooseLanguage(storage, language) {
  storage.write(STORAGE_NAME, language === getDeviceLanguage() ? null : language);
  loadLanguage(storage);
}

// Never rejects. If the catalogue cannot be loaded, the language stays and a warning shows.
export async function loadLanguage(storage) {
  const stored = storage.read(STORAGE_NAME);
  const language = languages.includes(stored) ? stored : getDeviceLanguage();
  if (language !== currentLanguage && language === requestedLanguage) return; // still loading
  requestedLanguage = language;
  root.classList.remove("language-failed");
  declareLanguage(language);
  if (language === currentLanguage) return;
  try {
    const signal = AbortSignal.timeout(LOAD_TIMEOUT_MS);
    const json = await (await fetchFile(`locale-${language}.json`, { signal })).text();
    if (language === requestedLanguage) applyCatalogue(language, json);
  } catch (error) {
    console.warn(error);
    if (language !== requestedLanguage) return; // a later call has superseded this one
    requestedLanguage = currentLanguage;
    root.classList.add("language-failed");
    declareLanguage(currentLanguage);
  }
}

// The browser may translate the English page into a language that has no catalogue.
function declareLanguage(language) {
  root.lang = language;
  root.translate = language === SOURCE_LANGUAGE;
}

function applyCatalogue(language, json) {
  ({ messages } = JSON.parse(json));
  currentLanguage = language;
  catalogueJson = json;
  for (const element of document.querySelectorAll("[data-text]"))
    setText(element, element.dataset.text);
  markCurrentLanguage();
  languageEvents.dispatchEvent(new Event("change"));
}

function markCurrentLanguage() {
  for (const button of languageButtons) button.ariaPressed = button.value === currentLanguage;
}

markCurrentLanguage();
