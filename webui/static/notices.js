// What the page has to say: how the connection stands, and what came of a tap. Neither moves anything.
import { keepOnTop } from "./dialogs.js";
import { finger, shielded } from "./taps.js";
import { words } from "./words.js";

const NOTE_TIME = 6000; // milliseconds
const CLEARANCE = 44, MARGIN = 8; // pixels from the finger, and from the edge
const [link, toast] = ["#link", "#toast"].map((id) => document.querySelector(id));
const troubles = { outOfTouch: new Set(), sending: new Set(), stale: new Set() }; // the gravest first
let fading;

export function trouble(kind, cause, present) {
  troubles[kind][present ? "add" : "delete"](cause);
  const gravest = Object.keys(troubles).find((one) => troubles[one].size > 0);
  const text = gravest ? words[gravest] : "";
  if (link.textContent !== text) link.textContent = text;
}

function show(message, look) {
  clearTimeout(fading);
  keepOnTop();
  Object.assign(toast, { textContent: message, className: look });
  const { offsetWidth: width, offsetHeight: height } = toast, below = finger.y + CLEARANCE; // a form's fields are above its button
  toast.style.setProperty("left", `${Math.max(MARGIN, Math.min(finger.x - width / 2, innerWidth - width - MARGIN))}px`);
  toast.style.setProperty("top", `${below + height < innerHeight ? below : finger.y - CLEARANCE - height}px`);
}

const clear = () => (toast.textContent = "");

// It stays until the next tap.
export const warn = (message) => show(message, "error");

export function note(message) {
  show(message, "");
  fading = setTimeout(clear, NOTE_TIME);
}

addEventListener("pointerdown", ({ target }) => (shielded() && target.matches("body, dialog")) || clear(), true);
addEventListener("keydown", clear, true);
