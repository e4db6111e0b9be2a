// Plays the buzzer's tones with Web Audio, as a quiet triangle wave.
const VOLUME = 0.15;
const FADE_S = 0.006; // time constant of the gain ramp, which prevents a click at each note

let audioContext;
let currentNote = { frequency: 0 };

// Browsers allow audio only after user activation, which Safari reports only from version 16.4.
export function resumeAudio() {
  if (navigator.userActivation?.hasBeenActive === false) return;
  audioContext ??= new AudioContext();
  audioContext.resume();
}

// A running context keeps the audio hardware active, even while it is silent.
export function suspendAudio() {
  playTone(0);
  audioContext?.suspend();
}

// Replaces the current tone. `frequency` is in Hz, and 0 is silence.
export function playTone(frequency) {
  if (frequency === currentNote.frequency || !audioContext) return;
  const now = audioContext.currentTime;
  currentNote.gainNode?.gain.setTargetAtTime(0, now, FADE_S);
  currentNote.oscillator?.stop(now + 10 * FADE_S);
  currentNote = { frequency: 0 };
  if (!frequency || audioContext.state !== "running") return;
  const oscillator = new OscillatorNode(audioContext, { type: "triangle", frequency });
  const gainNode = new GainNode(audioContext, { gain: 0 });
  gainNode.gain.setTargetAtTime(VOLUME, now, FADE_S / 3);
  oscillator.connect(gainNode).connect(audioContext.destination);
  oscillator.start();
  currentNote = { frequency, oscillator, gainNode };
}
