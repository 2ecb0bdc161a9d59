// While a deck is learned or a card tried, no card counts. That must not outlast the page that asked for it.
import { ask } from "./requests.js";

let asked = false;

export const isLearning = () => asked;

export const beginLearning = async () => (asked = Boolean(await ask("/api/camera", { learning: true })));

export function endLearning() {
  if (asked) ask("/api/camera", { learning: false });
  asked = false;
}

addEventListener("pagehide", () => asked && (asked = !navigator.sendBeacon("/api/camera", JSON.stringify({ learning: false }))));
