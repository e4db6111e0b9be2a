// "Make a toy": downloads a board's factory image, with its settings file replaced in place.
import { createElement } from "./elements.js";
import { fetchFile } from "./fetch_file.js";
import { setText } from "./language.js";

const UF2_BLOCK_SIZE = 512;
const UF2_HEADER_SIZE = 32;
const PAGE_SIZE = 256;
const TAB = 9;

const form = document.querySelector("#toy");

// The file has `fileSize` bytes in consecutive blocks, of which only the last is all tabs.
function replaceSettings(image, text, fileSize) {
  const pages = [];
  for (let offset = UF2_HEADER_SIZE; offset < image.length; offset += UF2_BLOCK_SIZE) {
    pages.push(image.subarray(offset, offset + PAGE_SIZE));
  }
  const endIndex = pages.findLastIndex((page) => page.every((byte) => byte === TAB)) + 1;
  if (!endIndex) throw new Error("the image has no settings file of fixed size");
  const file = new Uint8Array(fileSize);
  file.set(new TextEncoder().encode(text.padEnd(fileSize)));
  for (const [index, page] of pages.slice(endIndex - fileSize / PAGE_SIZE, endIndex).entries()) {
    page.set(file.subarray(index * PAGE_SIZE, (index + 1) * PAGE_SIZE));
  }
}

async function downloadImage(board, build, settingsText) {
  const image = new Uint8Array(await (await fetchFile(`leaffall-${board}.uf2`)).arrayBuffer());
  replaceSettings(image, settingsText, Number(form.dataset.settingsSize));
  // The URL is never revoked, because a browser may read it only after asking where to save.
  const href = URL.createObjectURL(new Blob([image], { type: "application/octet-stream" }));
  createElement("a", { href, download: `leaffall-${board}-${build}.uf2` }).click();
}

// `getSettings(build)` returns the JSON of portable/toy_settings.py. A site may have no images.
export function addToyListeners(callBridge) {
  const button = form?.querySelector("button");
  button?.addEventListener("click", async () => {
    if (button.ariaDisabled === "true") return; // `disabled` would drop the keyboard's focus
    if (![...form.querySelectorAll("input")].every((input) => input.reportValidity())) return;
    const [board, build] = [...form.querySelectorAll(":checked")].map((input) => input.value);
    const [message, detail] = form.querySelector("[role=alert]").children;
    const { text, error } = JSON.parse(callBridge("get_toy_options", build));
    detail.textContent = error ?? "";
    if (error) {
      setText(message, "This build cannot use your dice. Choose another build, or change the dice under the cog.");
      return;
    }
    message.textContent = "";
    delete message.dataset.text;
    button.ariaDisabled = true;
    try {
      await downloadImage(board, build, text);
    } catch (downloadError) {
      setText(message, "The image could not be downloaded. Check the connection, and try again.");
      console.warn(downloadError);
    }
    button.ariaDisabled = false;
  });
}
