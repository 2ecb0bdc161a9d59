// Backing everything up, and restoring it once the table knows what would be lost.
import { button, el, row, section } from "./dom.js";
import { note } from "./notices.js";
import { ask } from "./requests.js";
import { PATIENCE, saveButton } from "./saving.js";
import { closeSheet, confirmSheet } from "./sheets.js";
import { dayOf, words } from "./words.js";

const texts = words.books;

export function backupPanel() {
  const file = el("input", { type: "file", accept: ".zip,application/zip", hidden: true, onchange });
  const link = (parts, label, look) => saveButton(label, "/api/backup", `?parts=${parts}`, look);
  async function onchange() {
    const [chosen] = file.files, outlook = chosen && (await ask("/api/backup", chosen, PATIENCE));
    file.value = "";
    if (outlook) offer(outlook);
  }
  return section(
    texts.backup,
    el("p.help", {}, texts.backupHelp),
    row(link("all", texts.backUp, "primary"), link("no-film", texts.withoutFilm), button(texts.restore, () => file.click()), file),
  );
}

function offer({ evenings, losses, token, version }) {
  const lost = ({ what, started, players, name }) => `• ${texts.losses[what](started ? `${dayOf(started)} (${players.join(", ")})` : name)}`;
  async function goAhead() {
    const answer = await ask("/api/restore", { token }, PATIENCE);
    if (!answer) return;
    if (!answer.restored) return offer(answer);
    closeSheet();
    note(texts.restored);
  }
  const sentences = losses.length > 0 ? [texts.wouldLose, ...losses.map(lost), texts.keptAside] : [texts.nothingLost];
  confirmSheet(texts.restore, [[texts.backupHas(evenings), version && texts.madeBy(version)].filter(Boolean).join(" "), ...sentences], losses.length > 0 ? texts.restoreAnyway : texts.restoreIt, goAhead);
}
