// Short sounds, made from tones so that there is nothing to download.
import { preference } from "./storage.js";

/** The notes of each sound, in hertz, and how many seconds each rings. */
const SOUNDS = {
  move: { notes: [420], ring: 0.07 },
  notice: { notes: [660, 880], ring: 0.2 },
  win: { notes: [523, 659, 784, 1047], ring: 0.3 },
  end: { notes: [440, 330], ring: 0.3 },
};
const SECONDS_BETWEEN_NOTES = 0.1;

/** Before iOS 14.5, this interface has only its prefixed name. */
const Context = Reflect.get(window, "AudioContext") ?? Reflect.get(window, "webkitAudioContext");

/** @type {(BaseAudioContext & {resume: () => void}) | null} */
let audio = null;

/** Browsers let sound start only from a click, so each click calls this. */
export function allowSound() {
  if (preference("muted")) return;
  audio ??= new Context();
  if (audio?.state !== "running") audio?.resume();
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (audio?.state !== "running" || preference("muted")) return;
  const { notes, ring } = SOUNDS[name];
  let start = audio.currentTime;
  for (const frequency of notes) {
    const tone = audio.createOscillator();
    const volume = audio.createGain();
    tone.type = "triangle";
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + ring);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + ring);
    start += SECONDS_BETWEEN_NOTES;
  }
}
