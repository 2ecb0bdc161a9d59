// The button that takes the last thing back, and says what that is.
import { command } from "./commands.js";
import { button, el } from "./dom.js";
import { note } from "./notices.js";
import { described, words } from "./words.js";

const isDeal = ([keyword]) => ["deal", "blind"].includes(keyword);

// A deal that comes or goes with other lines is a whole hand.
function summed(lines, opposite) {
  const deal = lines.length > 1 && !opposite.some(isDeal) && lines.find(isDeal);
  return deal ? words.wholeHand(deal[1]) : lines[0] && described(lines[0]);
}

export function undoButton(undo) {
  const { removes = [], restores = [] } = undo ?? {};
  const what = summed(removes, restores) ?? summed(restores, removes), [will, did] = words.undoing[removes.length ? "removes" : "restores"];
  async function onclick() {
    if ((await command({ do: "undo" })) && what) note(did(what));
  }
  return button([el("span", {}, words.undo), what && el("small", {}, what)], onclick, "undo", { disabled: !undo, "aria-label": words.undo, title: what && will(what) });
}
