// A renuncio as one short video. The titles are drawn here, and the referee puts them over its film.
import { button, cardPicture, el, row } from "./dom.js";
import { warn } from "./notices.js";
import { awaited, refusal, request } from "./requests.js";
import { canSend, send } from "./sharing.js";
import { openSheet, sameSheet } from "./sheets.js";
import { named, words } from "./words.js";

const texts = words.replays;
const WIDTH = 960, HEIGHT = 208, MARGIN = 16, CARD = 114; // of one title, in pixels

async function titles({ number, player, rule, trick, card, proof, cards: [, proving] }) {
  const canvas = el("canvas", { width: WIDTH, height: 2 * HEIGHT }), pen = canvas.getContext("2d"), left = CARD + 3 * MARGIN;
  const scenes = [
    [card, words.trick(trick), texts.clipPlayed(player, named(card)), texts.clipOwed(words.owed[rule])],
    [proof, proving.trick ? words.trick(proving.trick) : words.spreadCards, texts.clipHeld(player, named(proof)), ""],
  ];
  Object.assign(pen, { fillStyle: "#184a37" }).fillRect(0, 0, WIDTH, 2 * HEIGHT);
  for (const [place, [code, when, what, why]] of scenes.entries()) {
    const picture = cardPicture(code), top = place * HEIGHT;
    const write = (text, y, fillStyle, font) => Object.assign(pen, { fillStyle, font }).fillText(text, left, top + y, WIDTH - left - MARGIN);
    await picture.decode();
    pen.drawImage(picture, MARGIN, top + MARGIN, CARD, HEIGHT - 2 * MARGIN);
    write(`${words.renuncio} ${words.hand(number)} · ${when}`, 54, "#f5c84c", "bold 36px Georgia, serif");
    write(what, 120, "#fffaf0", "bold 50px system-ui, sans-serif");
    write(why, 178, "#fffaf0", "40px system-ui, sans-serif");
  }
  return new Promise((made) => canvas.toBlob(made));
}

async function fetchClip(violation, evening) {
  const [played, proof] = violation.cards.map(({ id }) => id);
  return request(`/api/evenings/${evening}/clip.mp4?${new URLSearchParams({ played, proof })}`, await titles(violation));
}

async function shareClip(violation, evening) {
  const unmoved = sameSheet(), answer = await awaited(fetchClip(violation, evening));
  if (answer.status !== 200) return warn(refusal(answer));
  if (!unmoved()) return;
  const file = new File([answer.data], `renuncio-${evening}-${violation.number}.mp4`, { type: "video/mp4" }), href = URL.createObjectURL(file);
  openSheet(
    words.books.sharing,
    el("video.clip", { src: href, controls: true, playsinline: true, "aria-label": words.renuncio }),
    row(canSend({ files: [file] }) && button(texts.sendVideo, () => send({ files: [file] }), "primary"), el("a.button", { href, download: file.name }, texts.saveVideo)),
  );
}

export const clipButton = (violation, evening) => violation.cards.length === 2 && button(words.books.sharing, () => shareClip(violation, evening));
