// Connects the firmware to the DOM. All rules, timings and gestures are in the firmware.
import "./polyfills.js";
import { addButtonListeners } from "./buttons.js";
import { closeDialogs } from "./dialogs.js";
import { drawFrame, drawView } from "./draw.js";
import { loadFirmware } from "./firmware.js";
import { catalogueJson, chooseLanguage, languageEvents, loadLanguage } from "./language.js";
import { enableOfflineMode } from "./offline.js";
import { addSetupListeners, drawSetupDialog } from "./setup_dialog.js";
import { playTone, resumeAudio, suspendAudio } from "./sound.js";
import { addVoiceListeners, selectVoice, setSpeech } from "./speech.js";
import { Storage } from "./storage.js";
import { addToyListeners } from "./toy.js";
import { setWakeLock } from "./wake_lock.js";

const MAX_ADVANCE_MS = 2 ** 30 - 1; // the largest number that MicroPython receives as an int
const rootDataset = document.documentElement.dataset;

function runAfterPaint(callback) {
  requestAnimationFrame(() => setTimeout(callback));
}

function startEventLoop(bridge, storage) {
  let lastUpdateMs = Math.floor(performance.now());
  let timer;

  // Advances the firmware to the current time, and calls `action`. An error stops the page.
  function runFirmware(action) {
    if (rootDataset.state === "crashed") return;
    try {
      const nowMs = Math.floor(performance.now());
      bridge.advance_time(Math.min(nowMs - lastUpdateMs, MAX_ADVANCE_MS));
      lastUpdateMs = nowMs;
      action();
    } catch (error) {
      rootDataset.state = "crashed";
      closeDialogs();
      suspendAudio();
      setSpeech(null);
      setWakeLock(false);
      console.error(error);
    }
  }

  // Calls the optional `action` at the current time, and applies the view.
  function updateFirmware(action) {
    runFirmware(() => {
      action?.();
      if (document.hidden) bridge.flush_pending();
      applyView(JSON.parse(bridge.get_view()));
    });
  }

  // A hidden page sets no timer. The first update after it becomes visible adds the elapsed time.
  function applyView(view) {
    drawView(view);
    setSpeech(view.speech);
    const active = view.awake && !document.hidden;
    if (active) playTone(view.tone);
    else suspendAudio();
    setWakeLock(active);
    clearTimeout(timer);
    if (!document.hidden && view.deadline !== null) {
      timer = setTimeout(updateFirmware, view.deadline);
    }
  }

  // Browsers allow both calls only after user input, and both are slow.
  function finishInput() {
    resumeAudio();
    storage.requestPersistence();
  }

  // A contact paints only the LEDs at first. The text and the scene follow one frame later.
  function handleContact(index, closed) {
    runFirmware(() => drawFrame(bridge.set_contact(index, closed)));
    runAfterPaint(() => {
      updateFirmware();
      finishInput();
    });
  }

  // Like updateFirmware, for an `action` that may change what the setup dialog shows.
  function updateSetup(action) {
    updateFirmware(() => {
      action?.();
      if (document.querySelector("#setup").open) drawSetupDialog(bridge.get_setup_options());
    });
    document.dispatchEvent(new Event("settingschange")); // or the language may have changed
  }

  // Returns the result of a method of the bridge, or undefined if the page has crashed.
  function callBridge(methodName, ...args) {
    let result;
    updateFirmware(() => (result = bridge[methodName](...args)));
    return result;
  }

  function applyLanguage() {
    updateSetup(() => catalogueJson && bridge.set_catalogue(catalogueJson));
    selectVoice(storage);
  }

  addButtonListeners(handleContact);
  addSetupListeners({
    showPanel: () => updateSetup(() => bridge.open_setup()),
    applyChoice: (name, value) => updateSetup(() => bridge.apply_setup_choice(name, value)),
    applyName: (name) => callBridge("set_game_name", name),
    applyLanguage: (language) => chooseLanguage(storage, language),
  });
  addVoiceListeners(storage);
  addToyListeners(callBridge);
  // This listener runs after those of the dialogs. The buttons handle waking themselves.
  addEventListener("click", ({ target }) => {
    if (target.closest("#buttons, #die")) return;
    updateFirmware(() => bridge.report_activity());
    runAfterPaint(finishInput);
  });
  languageEvents.addEventListener("change", applyLanguage);
  storage.addEventListener("replaced", () => {
    updateSetup(() => bridge.reload_state());
    selectVoice(storage);
  });
  storage.addEventListener("change", () => updateSetup());
  addEventListener("pagehide", () => updateFirmware(() => bridge.flush_pending()));
  document.addEventListener("visibilitychange", () => updateFirmware());

  rootDataset.state = "playing";
  applyLanguage();
  performance.mark("ready");
}

// The game never waits for the catalogue: it plays in English until that arrives.
async function startPage() {
  const storage = new Storage();
  const storagePromise = storage.open();
  const refreshLanguage = () => loadLanguage(storage);
  refreshLanguage();
  storage.addEventListener("replaced", refreshLanguage);
  for (const type of ["languagechange", "online"]) addEventListener(type, refreshLanguage);

  const [createBridge] = await Promise.all([loadFirmware(), storagePromise]);
  // No `await` may follow, or the bridge could miss a "replaced" event.
  startEventLoop(createBridge(storage), storage);
}

startPage()
  .catch((error) => {
    rootDataset.state = "failed";
    console.error(error);
  })
  .then(enableOfflineMode);
