// Learning the deck at hand.
import { button, closeSheet, el, labelled, openSheet, row, select, toast } from "./dom.js";
import { ask } from "./link.js";
import { pickCard } from "./picker.js";
import { cardName, words } from "./words.js";

const EVERY_RANK = Array.from({ length: 12 }, (_, place) => place + 1);

export function deckPanel(camera) {
  const choices = [["", words.anyDeck], ...camera.decks.map((name) => [name, name])];
  return [
    el("p.help", {}, words.deckHelp),
    camera.decks.length > 0 && labelled(words.deckInUse, select(choices, camera.deck ?? "", (deck) => ask("/api/camera", { deck }))),
    sources(camera, false),
  ];
}

function sources(camera, more) {
  const onchange = ({ target }) => target.files[0] && study(target.files[0], camera, more);
  const file = el("input", { type: "file", accept: "image/*", hidden: true, onchange });
  return row(
    camera.state !== "none" && button(more ? words.addMore : words.useCamera, () => study(new Blob(), camera, more)),
    button(more ? words.addPhoto : words.usePhoto, () => file.click()),
    file,
  );
}

async function study(picture, camera, more) {
  openSheet(words.studying);
  const found = await ask(`/api/spread${more ? "?more" : ""}`, picture);
  if (found) review(found, camera, el("input", { value: camera.deck ?? "", maxlength: 40, required: true }));
}

function review(found, camera, name) {
  const tile = (card) => {
    function confirm(code) {
      Object.assign(card, { sure: true, likely: [code] });
      review(found, camera, name);
    }
    const photo = () => el("img.card.photo", { src: card.photo, alt: cardName(card.likely[0]) });
    const choose = () => pickCard(words.deck, confirm, { above: row(photo()), ranks: EVERY_RANK, faded: (code) => !card.likely.includes(code) });
    return el("figure", {}, button(photo(), choose, card.sure ? "bare" : "bare.doubtful"), el("figcaption", {}, card.likely[0], !card.sure && "?"));
  };
  async function onsubmit(event) {
    event.preventDefault();
    const cards = found.cards.map((card) => (card.sure ? card.likely[0] : ""));
    if (!(await ask("/api/decks", { name: name.value, cards }))) return;
    closeSheet();
    toast(words.learned);
  }
  openSheet(
    words.foundCards(found.cards.length),
    found.cards.some((card) => !card.sure) && el("p", {}, words.checkDoubtful),
    el("div.suspects.small", {}, [...found.cards].sort((one, other) => one.sure - other.sure).map(tile)),
    found.missing.length > 0 && [el("p.help", {}, words.missing(found.missing.join(" "))), sources(camera, true)],
    found.cards.length > 0 && el("form.row", { onsubmit }, labelled(words.deckName, name), el("button.primary", {}, words.save)),
  );
}
