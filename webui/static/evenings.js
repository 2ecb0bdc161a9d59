// Every stored evening; bringing one in from a typed record; and backups.
import { backupPanel } from "./backup.js";
import { button, el, fill, labelled, row, section, whenChanged } from "./dom.js";
import { session } from "./link.js";
import { identify } from "./namesakes.js";
import { warn } from "./notices.js";
import { followed, wayRound } from "./pages.js";
import { awaited, refusal, request } from "./requests.js";
import { headline } from "./sharing.js";
import { closeSheet, form } from "./sheets.js";
import { remove } from "./summary.js";
import { dayOf, words } from "./words.js";

const texts = words.books;
const PAGE = 30;

export function eveningsView(node) {
  const list = el("div.evenings");
  const show = whenChanged((evenings, tonight, most = PAGE) => fill(
    list,
    evenings.length === 0 && el("p.help", {}, texts.noEvenings),
    evenings.slice(0, most).map((evening) => line(evening, tonight)),
    evenings.length > most && row(button(texts.earlierEvenings, () => show(evenings, tonight, most + 5 * PAGE))),
  ));
  const newestFirst = (one, other) => new Date(other.started) - new Date(one.started) || other.id - one.id;
  const load = followed(node, () => "/api/evenings", (evenings) => show(evenings.sort(newestFirst), session.state.table && session.state.evening));
  const typed = section(texts.typedRecord, el("p.help", {}, texts.typedRecordHelp), row(button(texts.bringIn, bringIn)));
  fill(node, wayRound("evenings"), el("div.columns.lead", {}, section(texts.views.evenings, list), session.mayTap && el("div.stack", {}, backupPanel(), typed)));
  return load;
}

function line(evening, tonight) {
  const { id, started, people, hands, winners } = evening;
  if (!winners) {
    const tap = session.mayTap && button(texts.delete, () => remove(evening));
    return el("div.line.warning", {}, el("span", {}, `${dayOf(started)} · ${people.join(", ")} · ${texts.damaged}`), tap);
  }
  return el(
    "a.line.wraps",
    { href: `#summary/${id}` },
    el("span", {}, el("b", {}, dayOf(started)), ` · ${texts.handCount(hands)}`, id === tonight && ` · ${words.handStates.inPlay}`, el("small", {}, people.join(", "))),
    winners.length > 0 && el("span.tag.gain", {}, headline({ ...evening, ended: id !== tonight })),
  );
}

function bringIn() {
  const now = new Date(), today = new Date(now - 60000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
  const day = el("input", { type: "date", value: today, max: today, required: true }), file = el("input", { type: "file" });
  const text = el("textarea", { rows: 7, autocapitalize: "off", spellcheck: "false", placeholder: texts.recordExample });
  async function send() {
    const record = file.files[0] ?? new Blob([text.value]), query = new URLSearchParams({ day: day.value });
    let answer = await awaited(request(`/api/records?${query}`, record));
    if (answer.data.doubts) {
      const people = await identify(answer.data.doubts);
      if (!people) return show();
      for (const [name, person] of people) for (const pair of [["name", name], ["id", person?.id ?? 0]]) query.append(...pair);
      show();
      answer = await awaited(request(`/api/records?${query}`, record));
    }
    if (answer.status !== 200) return warn(refusal(answer));
    closeSheet();
    location.hash = `summary/${answer.data.evening}`;
  }
  const show = () => form(texts.bringIn, [el("div.fields", {}, labelled(texts.dayPlayed, day), labelled(texts.recordFile, file)), labelled(texts.orTyped, text)], send);
  show();
}
