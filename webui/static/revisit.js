// The table has gone back to an old evening: saying so, and the way from there to tonight's.
import { command } from "./commands.js";
import { button, el } from "./dom.js";
import { session } from "./link.js";
import { dayOf, words } from "./words.js";

const texts = words.books;

export function revisitLine({ revisit }) {
  if (!revisit) return null;
  async function goBack() {
    if (await command({}, session.state, `/api/evenings/${revisit.tonight}/resume`)) location.hash = "table";
  }
  return el(
    "div.line.warning.wraps.revisit",
    {},
    el("span", {}, revisit.started ? texts.oldEvening(dayOf(revisit.started, "long")) : texts.tonightWaits, revisit.correcting && ` ${texts.cameraWaits}`),
    session.mayTap && revisit.tonight && button(texts.backToTonight, goBack),
  );
}
