// The one sheet that opens over a view.
import { isOpen, lower, raise } from "./dialogs.js";
import { button, el, fill, row } from "./dom.js";
import { session } from "./link.js";
import { warn } from "./notices.js";
import { described, words } from "./words.js";

const sheet = document.querySelector("#sheet");
let count = 0, shown = false, onDismissed = null, tapped;

export function openSheet(title, ...content) {
  [count, shown, onDismissed, tapped] = [count + 1, true, null, session.state?.table?.tapped];
  const close = button("✕", dismiss, "quiet", { "aria-label": words.close });
  fill(sheet, el("div.heading", {}, el("h2", { id: "sheet-title" }, title), close), content);
  sheet.classList.toggle("pinned", Boolean(sheet.querySelector(".verdict")));
  raise(sheet);
  sheet.scrollTop = 0;
}

export function closeSheet() {
  [count, shown, onDismissed] = [count + 1, false, null];
  lower(sheet);
}

// What follows if the open sheet is left without a choice.
export const ifDismissed = (action) => (onDismissed = action);

function dismiss() {
  const action = onDismissed;
  closeSheet();
  action?.();
}

sheet.addEventListener("close", () => !isOpen(sheet) && shown && dismiss()); // by a key or a gesture

// For an answer that comes late: whether the same sheet, or none, is still open.
export function sameSheet() {
  const then = count;
  return () => count === then;
}

// Whether another screen has tapped behind the open sheet, perhaps for the same thing. That is said, once.
export function overtaken() {
  const { table } = session.state, [line] = table?.undo?.removes ?? [];
  if (!shown || table?.tapped === tapped) return false;
  tapped = table?.tapped;
  warn(words.meanwhile(line && described(line)));
  return true;
}

export const confirmSheet = (title, sentences, label, goAhead) =>
  openSheet(title, sentences.map((sentence) => el("p", {}, sentence)), row(button(words.no, dismiss), button(label, goAhead, "primary")));

export function form(title, content, send, ...buttons) {
  function onsubmit(event) {
    event.preventDefault();
    send();
  }
  openSheet(title, el("form.stack", { onsubmit }, content, row(el("button.primary.wide", {}, words.save), buttons)));
}
