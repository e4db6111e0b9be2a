// Speaks the text that announcer.py supplies, and offers a choice of voice.
import { currentLanguage, getText } from "./language.js";
import { getLanguageTag, listVoices } from "./voices.js";

const CANCEL_DELAY_MS = 150; // Chrome can drop an utterance that follows cancel() at once
const synthesis = window.speechSynthesis;
const voiceSelect = document.querySelector("#voice");
const getStorageName = () => `voice/${currentLanguage}`;

let voice;
let currentText = null;
let isUnlocked = false;
let sampleTimer;

export function addVoiceListeners(storage) {
  synthesis?.addEventListener("voiceschanged", () => selectVoice(storage));
  voiceSelect.addEventListener("change", () => {
    storage.write(getStorageName(), voiceSelect.value);
    selectVoice(storage);
    speakSample();
  });
  document.querySelector("#voice-sample").addEventListener("click", speakSample);
}

// Call this after each change of the language or of the stored files.
export function selectVoice(storage) {
  const voices = listVoices(currentLanguage);
  voice = voices.find(({ voiceURI }) => voiceURI === storage.read(getStorageName())) ?? voices[0];
  voiceSelect.replaceChildren(
    ...voices.map((other) => new Option(other.name, other.voiceURI, false, other === voice)),
  );
  document.documentElement.classList.toggle("has-voice", Boolean(voice));
}

// Replaces what is being spoken. `text` is "" for silence, and null while speech is switched off.
export function setSpeech(text) {
  if (text === currentText) return;
  if (currentText) synthesis?.cancel();
  currentText = text;
  if (text) speakText(text);
}

function speakText(text) {
  if (!voice) return;
  const lang = getLanguageTag(voice);
  synthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang }));
}

function speakSample() {
  const speakGreeting = () => speakText(getText("Hello! Shall we play?"));
  clearTimeout(sampleTimer);
  if (synthesis.speaking) {
    synthesis.cancel();
    sampleTimer = setTimeout(speakGreeting, CANCEL_DELAY_MS);
  } else speakGreeting();
}

// iOS speaks only after one utterance has started within a gesture, and a face is revealed later.
function unlockSpeech() {
  if (isUnlocked || !voice || currentText === null) return;
  isUnlocked = true;
  speakText("");
}

for (const type of ["click", "keyup"]) addEventListener(type, unlockSpeech);
