// A few seconds of the table round one card, and saving a hand with its film.
import { button, el, evidence, fill, pictureOf, row } from "./dom.js";
import { session } from "./link.js";
import { lastOf } from "./old.js";
import { ask } from "./requests.js";
import { saveButton } from "./saving.js";
import { ifDismissed, openSheet, sameSheet } from "./sheets.js";
import { cardName, words } from "./words.js";

const texts = words.replays;
const REST = 1200; // milliseconds on the last still, before it begins again

// `back` is what follows when it is closed.
export const replayButton = (entry, back) => entry.filmed && button(texts.play, () => openReplay(entry.id, session.state.evening, back));

// A card's picture, which opens its replay if it may have one.
export const replayable = (entry, evening) =>
  (entry.filmed ? button(evidence(entry), () => openReplay(entry.id, evening), "bare", { "aria-label": texts.of(pictureOf(entry).alt) }) : evidence(entry));

export async function openReplay(id, evening, back) {
  const unmoved = sameSheet(), found = await ask(`/api/evenings/${evening}/replay?${new URLSearchParams({ entry: id })}`);
  if (!found || !unmoved()) return;
  const { hand, entry, previous, next, stills } = found, [keyword, player, card] = entry.words;
  const step = (label, to) => button(label, () => openReplay(to, evening, back), "", { disabled: !to });
  const what = { play: [words.trick(entry.trick), player], spread: [words.spreadCards, player], deal: [words.turnUp], blind: [words.turnUp] }[keyword];
  openSheet(
    [words.hand(hand), ...(what ?? []), what && !entry.guessed && card && cardName(card)].filter(Boolean).join(" · "),
    stills.length > 0 ? projector(stills) : el("p", {}, texts.none),
    row(step(texts.previous, previous), step(texts.next, next)),
  );
  if (back) ifDismissed(back);
}

// Stills on a canvas, since every browser can show those.
function projector(stills) {
  const canvas = el("canvas", { role: "img", "aria-label": texts.picture });
  const slider = el("input", { type: "range", min: 0, max: stills.length - 1, value: 0, "aria-label": texts.moment, oninput: seek });
  const toggle = button(texts.pause, () => run(!timer));
  const pictures = stills.map(({ picture }, place) => el("img", { src: picture, alt: "", onload: () => place === Number(slider.value) && draw() }));
  let timer = null;

  function draw() {
    const picture = pictures[slider.value], { outline } = stills[slider.value], pen = canvas.getContext("2d");
    if (!picture.naturalWidth) return;
    [canvas.width, canvas.height] = [picture.naturalWidth, picture.naturalHeight];
    pen.drawImage(picture, 0, 0);
    if (!outline) return;
    for (const [x, y] of outline) pen.lineTo(x, y);
    pen.closePath();
    for (const [lineWidth, strokeStyle] of [[9, "#000"], [5, "#ffd23f"]]) Object.assign(pen, { lineWidth, strokeStyle, lineJoin: "round" }).stroke();
  }

  function run(playing) {
    const now = stills[slider.value], wait = now === lastOf(stills) ? REST : 1000 * (stills[Number(slider.value) + 1].time - now.time);
    clearTimeout(timer);
    timer = playing ? setTimeout(advance, Math.min(wait, REST)) : null;
    if (toggle.textContent !== texts[playing ? "pause" : "resume"]) fill(toggle, texts[playing ? "pause" : "resume"]);
  }

  function advance() {
    if (!canvas.isConnected || canvas.closest("dialog:not([open])")) return;
    slider.value = (Number(slider.value) + 1) % stills.length;
    draw();
    run(true);
  }

  function seek() {
    run(false);
    draw();
  }

  run(true);
  return el("div.replay", {}, canvas, el("div", {}, toggle, slider));
}

// Without a `hand`, the whole evening.
export async function offerToSave(evening, hand) {
  const address = `/api/evenings/${evening}${hand ? `/hands/${hand}` : ""}/film.zip`;
  if (!(await ask(`${address}?check`))) return;
  openSheet(
    hand ? texts.wentWrong : texts.saveEvening,
    el("p", {}, texts.correctFirst),
    el("p", {}, texts.holds),
    el("ul", {}, texts.contents(session.release.version).map((part) => el("li", {}, part))),
    el("p.help", {}, texts.notSent),
    row(saveButton(texts.saveFile, address, "", "primary", whereToSendIt)),
    whereToSendIt(),
  );
}

function whereToSendIt() {
  const { report_form: form } = session.release;
  if (!form) return el("p.help", {}, texts.passItOn);
  return [el("p.help", {}, texts.formIsPublic), row(el("a.button", { href: form, target: "_blank", rel: "noreferrer" }, texts.report))];
}
