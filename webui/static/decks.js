// The decks that have been learned: choosing, viewing, renaming and deleting them.
import { button, cardLabel, el, fill, labelled, select, whenChanged } from "./dom.js";
import { missing, nameField, sources, unfinishedLesson } from "./lesson.js";
import { ask } from "./requests.js";
import { closeSheet, confirmSheet, form, ifDismissed } from "./sheets.js";
import { cardName, words } from "./words.js";

// Returns what to call with the camera's state.
export function deckPanel(node) {
  const unfinished = unfinishedLesson();
  const draw = whenChanged((inUse, decks, filming) => {
    const choice = select([["", words.anyDeck], ...decks.map((name) => [name, name])], inUse ?? "", async (deck) => {
      if (!(await ask("/api/camera", { deck }))) choice.value = inUse ?? "";
    });
    fill(
      node,
      el("p.help", {}, words.deckHelp),
      decks.length > 0 && labelled(words.deckInUse, choice),
      decks.map((name) => el("div.line", {}, el("b", {}, name), button(words.view, () => view(name), "", { "aria-label": words.viewDeck(name) }))),
      unfinished,
      sources(filming, false),
    );
  });
  return (camera) => draw(camera.deck, camera.decks, camera.state !== "none");
}

// A deck that cannot be opened can still be deleted.
async function view(name) {
  const deck = await ask(`/api/deck?${new URLSearchParams({ name })}`);
  const field = nameField(name);
  const change = async (how) => (await ask("/api/deck", { name, ...how })) && closeSheet();
  const figure = ({ card, photo }) => el("figure", {}, el("img.card.photo", { src: photo, alt: cardName(card) }), el("figcaption", {}, cardLabel(card)));
  const pictures = deck && [el("div.suspects.small", {}, deck.cards.map(figure)), missing(deck.missing)];
  function remove() {
    confirmSheet(name, [words.deletesDeck], words.deleteDeck, () => change({ delete: true }));
    ifDismissed(show);
  }
  const show = () => form(name, [pictures, labelled(words.deckName, field)], () => change({ rename: field.value }), button(words.deleteDeck, remove));
  show();
}
