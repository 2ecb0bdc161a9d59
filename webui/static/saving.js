// Saving a zip file. Chrome blocks one that comes over plain HTTP from another machine, so there it is saved on the laptop.
import { button, el, row } from "./dom.js";
import { ask } from "./requests.js";
import { openSheet } from "./sheets.js";
import { words } from "./words.js";

const texts = words.saving;

export const PATIENCE = 3600000; // milliseconds, for gigabytes

// `onward` is what else to show once it is saved.
export function saveButton(label, path, query, look = "", onward = () => null) {
  const download = (text, kind) => el(["a.button", kind].filter(Boolean).join("."), { href: path + query, download: true }, text);
  async function onTheLaptop() {
    const saved = await ask(`${path}/save${query}`, {}, PATIENCE);
    if (saved) openSheet(texts.saved, el("p.path", {}, texts.where(saved.name, saved.folder)), el("p.help", {}, texts.mayBeBlocked), row(download(texts.alsoHere)), onward());
  }
  return isSecureContext ? download(label, look) : button(label, onTheLaptop, look);
}
