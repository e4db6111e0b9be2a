// "Make a toy": loads the fragment that card/toy.md becomes, and operates its controls.
import { createElement } from "./elements.js";
import { fetchFile } from "./fetch_file.js";
import { currentLanguage } from "./language.js";
import { addImportListeners, drawGames } from "./toy_import.js";

const UF2_BLOCK_SIZE = 512;
const UF2_HEADER_SIZE = 32;
const PAGE_SIZE = 256;
const [NEWLINE, SPACE] = [10, 32];
const STALL_TIMEOUT_MS = 60_000;
const LOAD_TIMEOUT_MS = 10_000;
const form = document.querySelector("#toy");
const getChoice = (name) => form.querySelector(`[name=toy_${name}]:checked`)?.value;
let loadedHtml;

// A slow transfer may take any time. One that receives nothing rejects with an AbortError.
async function fetchImage(name) {
  const controller = new AbortController();
  const startTimer = () => setTimeout(() => controller.abort(), STALL_TIMEOUT_MS);
  let timer = startTimer();
  const reader = (await fetchFile(name, { signal: controller.signal })).body.getReader();
  const chunks = [];
  for (let chunk; (chunk = (await reader.read()).value); timer = startTimer()) {
    clearTimeout(timer);
    chunks.push(chunk);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

// The file has `fileSize` bytes in consecutive blocks, of which only the last is all newlines.
function replaceSettings(image, text, fileSize) {
  const pages = Array.from({ length: image.length / UF2_BLOCK_SIZE }, (_, index) =>
    image.subarray(index * UF2_BLOCK_SIZE + UF2_HEADER_SIZE).subarray(0, PAGE_SIZE),
  );
  const endIndex = pages.findLastIndex((page) => page.every((byte) => byte === NEWLINE)) + 1;
  if (!endIndex) throw new Error("the image has no settings file of fixed size");
  const file = new Uint8Array(fileSize).fill(SPACE);
  file.set(new TextEncoder().encode(text));
  for (const [index, page] of pages.slice(endIndex - fileSize / PAGE_SIZE, endIndex).entries()) {
    page.set(file.subarray(index * PAGE_SIZE, (index + 1) * PAGE_SIZE));
  }
}

async function downloadImage(board, build, settingsText, fileSize) {
  const image = await fetchImage(`leaffall-${board}.uf2`);
  replaceSettings(image, settingsText, fileSize);
  // The URL is never revoked, because a browser may read it only after asking where to save.
  const href = URL.createObjectURL(new Blob([image], { type: "application/octet-stream" }));
  createElement("a", { href, download: `leaffall-${board}-${build}.uf2` }).click();
}

// Of the elements that have the attribute data-`key`, shows only those with `value`.
function showMatching(key, value) {
  for (const element of form.querySelectorAll(`[data-${key}]`)) {
    element.hidden = element.dataset[key] !== value;
  }
}

export function addToyListeners(callBridge) {
  // The matrix can show every game, so none is left out before a build is chosen.
  const getOptions = () => JSON.parse(callBridge("get_toy_options", getChoice("build") ?? "matrix"));

  function drawForm() {
    const { games, link: settings } = getOptions();
    showMatching("build", getChoice("build"));
    drawGames(form, games);
    form.querySelector("#settings-link").value = new URL(`#${new URLSearchParams({ settings })}`, location);
  }

  // The fragment is not in the offline copy. `navigator.onLine` says nothing about the host.
  async function loadForm() {
    if (!form.closest("dialog").open) return;
    const options = { cache: "no-store", signal: AbortSignal.timeout(LOAD_TIMEOUT_MS) };
    const request = fetchFile(`toy-${currentLanguage}.html`, options);
    const html = await request.then((response) => response.text()).catch(() => "");
    form.hidden = !html;
    document.querySelector("#toy-failure").hidden = !form.hidden;
    if (!html) return;
    if (html !== loadedHtml) form.innerHTML = loadedHtml = html; // otherwise the choices stay
    drawForm();
  }

  async function handleDownload(button) {
    if (button.ariaDisabled === "true") return; // `disabled` would drop the keyboard's focus
    if (![...form.querySelectorAll("[required]")].every((input) => input.reportValidity())) return;
    const [board, build] = ["board", "build"].map(getChoice);
    button.ariaDisabled = true;
    showMatching("message", "downloading");
    try {
      await downloadImage(board, build, getOptions().text, Number(button.dataset.settingsSize));
      showMatching("message", "downloaded");
    } catch (error) {
      showMatching("message", error.name === "AbortError" ? "stalled" : "failed");
      console.warn(error);
    }
    button.ariaDisabled = false;
  }

  form.addEventListener("click", ({ target }) => {
    if (target.id === "download-image") handleDownload(target);
    if (target.id === "open-file") target.nextSibling.click();
    if (target.id !== "copy-link") return;
    const input = form.querySelector("#settings-link");
    input.select(); // for copying by hand, because plain HTTP has no clipboard
    navigator.clipboard?.writeText(input.value).then(() => showMatching("message", "copied"));
  });
  form.addEventListener("change", drawForm);
  document.querySelector("#open-help").addEventListener("click", loadForm);
  document.addEventListener("settingschange", loadForm);
  addImportListeners(callBridge);
}
