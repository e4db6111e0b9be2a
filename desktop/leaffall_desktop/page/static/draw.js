// Draws the bridge's view, updating only the DOM nodes whose values changed.
import { createElement, createIcon } from "./elements.js";
import { reducedMotion, removeMotion } from "./reduced_motion.js";

const MAX_HEADLINE_LENGTH = 30; // characters that fit across a small phone in the large font
const queryAll = (selector) => [...document.querySelectorAll(selector)];
const leds = queryAll("[data-light]").map((led) => [led, Number(led.dataset.light)]);
const leaves = queryAll("[data-seasons]");
const parts = queryAll("[data-part]");
const hint = document.querySelector("#hint");

function drawLeds(frame, previousFrame) {
  const changedBits = previousFrame === undefined ? ~0 : frame ^ previousFrame;
  for (const [led, bit] of leds) {
    if ((changedBits >> bit) & 1) led.style.opacity = (frame >> bit) & 1;
  }
}

function drawSeason(season) {
  for (const leaf of leaves) leaf.style.color = leaf.dataset.seasons.split(" ")[season];
}

function drawParts(names, previousNames) {
  document.body.className = names.join(" ");
  for (const { classList, dataset } of parts) {
    const visible = names.includes(dataset.part);
    if (visible === classList.contains("visible")) continue;
    classList.toggle("visible", visible);
    classList.toggle("entering", visible && previousNames !== undefined);
  }
}

function drawStatus(sentences) {
  const spans = sentences.map((sentence) => createElement("span", {}, `${sentence} `));
  spans[0]?.classList.toggle("long", sentences[0].length > MAX_HEADLINE_LENGTH);
  document.querySelector("#status").replaceChildren(...spans);
}

function drawInstructions(instructions) {
  const steps = instructions.map(([icon, text]) => createElement("p", {}, createIcon(icon), text));
  document.querySelector("#instructions").replaceChildren(...steps);
}

const DRAW_FUNCTIONS = {
  frame: drawLeds,
  season: drawSeason,
  parts: drawParts,
  status: drawStatus,
  instructions: drawInstructions,
  hint: (text) => (hint.textContent = text),
  rejected: (isRejected) => hint.classList.toggle("rejected", isRejected),
  warning: (text) => (document.querySelector("#warning").textContent = text),
};

let drawnView = {};

export function drawView(firmwareView) {
  const view = removeMotion(firmwareView, drawnView);
  for (const [key, drawValue] of Object.entries(DRAW_FUNCTIONS)) {
    if (String(view[key]) !== String(drawnView[key])) drawValue(view[key], drawnView[key]);
  }
  drawnView = view;
}

// Draws only the LEDs. `frame` is the start of an animation.
export function drawFrame(frame) {
  if (!reducedMotion.matches) drawView({ ...drawnView, frame });
}
