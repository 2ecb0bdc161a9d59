// Learning the deck at hand. What has been found and put right is kept until it is saved.
import { button, cardLabel, el, fill, labelled, row } from "./dom.js";
import { beginLearning, endLearning } from "./learning.js";
import { session } from "./link.js";
import { note, warn } from "./notices.js";
import { lastOf } from "./old.js";
import { deckOf, pickCard, withoutHand } from "./picker.js";
import { livePicture } from "./picture.js";
import { ask, randomName, refusal, request } from "./requests.js";
import { closeSheet, form, ifDismissed, openSheet, sameSheet } from "./sheets.js";
import { cardName, words } from "./words.js";

const EVERY_RANK = Array.from({ length: 12 }, (_, place) => place + 1);
const unfinished = el("div.row", { hidden: true });
let lesson = null;

export const unfinishedLesson = () => unfinished;

export const nameField = (value) => el("input", { value, maxlength: 40, required: true, autocomplete: "off" });

export const missing = (cards) => cards.length > 0 && el("p.help.missing", {}, words.missing, cards.map(cardLabel));

function keep(kept) {
  lesson = kept;
  unfinished.hidden = !lesson?.cards.length;
  fill(unfinished, lesson && button(words.goOnWith(lesson.cards.length), review, "primary"));
}

const back = (more) => (more ? review : endLearning);

export function sources(filming, more, inOrder = false) {
  function onchange({ target }) {
    const [photo] = target.files;
    target.value = ""; // or the same one could not be chosen again
    if (photo) study(photo, more, inOrder);
  }
  const file = el("input", { type: "file", accept: "image/*", hidden: true, onchange });
  return row(
    filming && button(more ? words.addMore : words.useCamera, () => spread(more, inOrder)),
    button(more ? words.addPhoto : words.usePhoto, () => file.click()),
    !more && !inOrder && button(words.otherDeck, () => openSheet(words.otherDeck, layout(), sources(filming, false, true))),
    file,
  );
}

const layout = () => el("div.stack", {}, el("img.layout", { src: "/static/drawings/rows.svg", alt: "", width: 480, height: 250 }), el("p", {}, words.layInOrder));

// A deck that was spread before this sheet opened may have been taken for hands.
function handInTheWay(then) {
  const { hand, between_hands: free, questions } = session.state.table ?? {};
  const seen = hand?.deal.source === "camera", asked = questions?.some(({ question }) => question.hand === hand.number);
  if (!hand || (free && !(seen && asked))) return null;
  const remove = async () => (await withoutHand(hand.deal)) && then();
  return el("div.line.warning.wraps", {}, el("span", {}, words.handInTheWay(hand.number, free)), seen && button(words.onlyTheDeck, remove));
}

async function spread(more, inOrder) {
  if (!(await beginLearning())) return;
  const read = button(words.readCards, () => study(new Blob(), more, inOrder), "primary");
  openSheet(words.deck, el("p", {}, inOrder ? words.layInOrder : words.spreadNow), handInTheWay(() => spread(more, inOrder)), el("div.preview.whole", {}, livePicture()), row(read));
  ifDismissed(back(more));
}

async function study(picture, more, inOrder) {
  const wanted = more ? lesson : { id: randomName(), cards: [], said: new Map(), name: nameField((!inOrder && session.state.camera.deck) || "") };
  openSheet(words.studying);
  ifDismissed(back(more));
  const unmoved = sameSheet(), answer = await request(`/api/spread?lesson=${wanted.id}${more ? "&more" : ""}${inOrder ? "&in_order" : ""}`, picture);
  if (answer.status === 200 && (unmoved() || wanted === lesson)) keep(Object.assign(wanted, { cards: answer.data.cards }));
  if (!unmoved()) return;
  closeSheet();
  back(more || answer.status === 200)();
  if (answer.status !== 200) warn(refusal(answer));
}

// Each picture's card, or "" while it is in doubt. What the table has said comes first, and no card comes twice.
function names({ cards, said }) {
  const taken = new Set(said.values());
  return cards.map(({ likely: [code], sure }, place) => {
    if (said.has(place)) return said.get(place);
    return sure && !taken.has(code) && taken.add(code) ? code : "";
  });
}

function tile(card, place, named) {
  const code = named[place] || card.likely[0], photo = () => el("img.card.photo", { src: card.photo, alt: cardName(code) });
  function name(chosen) {
    for (const [other, said] of lesson.said) if (said === chosen) lesson.said.set(other, "");
    lesson.said.set(place, chosen);
    review();
  }
  function choose() {
    const above = row(photo(), button(words.leaveOut, () => name("")));
    pickCard(words.whichCard, name, { above, ranks: EVERY_RANK, gone: named, current: named[place] });
    ifDismissed(review);
  }
  return el("figure", {}, button(photo(), choose, named[place] ? "bare" : "bare.doubtful"), el("figcaption", {}, cardLabel(code)));
}

function review() {
  const { id, cards, name } = lesson, named = names(lesson), { camera } = session.state;
  const doubtfulFirst = [...cards.keys()].sort((one, other) => Boolean(named[one]) - Boolean(named[other]));
  async function save() {
    if (!(await ask(`/api/decks?lesson=${id}`, { name: name.value, cards: named }))) return;
    closeSheet();
    keep(null);
    endLearning();
    note(words.learned);
  }
  const found = [
    named.includes("") && el("p", {}, words.checkDoubtful),
    el("div.suspects.small", {}, doubtfulFirst.map((place) => tile(cards[place], place, named))),
    missing(deckOf().filter((code) => !named.includes(code))),
    sources(camera.state !== "none", true),
  ];
  if (cards.length) form(words.foundCards(cards.length), [found, labelled(words.deckName, name), el("p.help", {}, words.addsToDeck)], save);
  else openSheet(words.foundCards(0), el("p", {}, words.deckHelp), lastOf(found));
  ifDismissed(endLearning);
}
