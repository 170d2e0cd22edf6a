// Quiet sounds and haptics, and the few things that this device remembers.
import { post } from "./telegram.js";

/** Storage is refused inside some frames, and then lasts only as long as the page. */
const memory = new Set();

/** @param {string} name */
export function remembered(name) {
  try {
    return localStorage.getItem(name) !== null;
  } catch {
    return memory.has(name);
  }
}

/** @param {string} name */
export function remember(name, on = true) {
  memory[on ? "add" : "delete"](name);
  try {
    if (on) localStorage.setItem(name, "");
    else localStorage.removeItem(name);
  } catch {}
}

/** Pitches in hertz, played one after another, and the haptic that goes with them. */
const SOUNDS = {
  step: { pitches: [330], haptic: "light" },
  hit: { pitches: [220, 150], haptic: "heavy" },
  roll: { pitches: [700, 560, 820, 640], haptic: "soft" },
  refused: { pitches: [140], haptic: "rigid" },
  hurry: { pitches: [880, 880], haptic: "medium" },
};

/** @type {AudioContext | undefined} */
let audio;
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
  });
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (remembered("quiet") || document.hidden) return;
  const { pitches, haptic } = SOUNDS[name];
  post("web_app_trigger_haptic_feedback", { type: "impact", impact_style: haptic });
  if (!audio) return;
  for (const [index, frequency] of pitches.entries()) {
    const at = audio.currentTime + index * 0.055;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.09, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.06);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.07);
  }
}
