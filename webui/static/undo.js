// The button that takes the last thing back, and says what that is.
import { command } from "./commands.js";
import { button, el } from "./dom.js";
import { note } from "./notices.js";
import { described, words } from "./words.js";

export function undoButton(undo) {
  const [removed] = undo?.removes ?? [], line = removed ?? undo?.restores[0];
  const what = line && described(line), [will, did] = words.undoing[removed ? "removes" : "restores"];
  async function onclick() {
    if ((await command({ do: "undo" })) && what) note(did(what));
  }
  return button([el("span", {}, words.undo), what && el("small", {}, what)], onclick, "undo", { disabled: !undo, "aria-label": words.undo, title: what && will(what) });
}
