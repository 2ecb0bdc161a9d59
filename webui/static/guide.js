// The first evening, step by step, on the laptop's own screen.
import { button, cardPicture, el, fill, row, section, whenChanged } from "./dom.js";
import { cameraStatus } from "./film.js";
import { filmInvitation, withInvitations } from "./invitations.js";
import { beginLearning, endLearning, isLearning } from "./learning.js";
import { session } from "./link.js";
import { livePicture } from "./picture.js";
import { dismissRehearsal, rehearsalOffer, rehearsalPanel } from "./rehearsal.js";
import { setupForm } from "./setup.js";
import { webcamChoice } from "./webcams.js";
import { cardName, words } from "./words.js";

// Like a view, a step fills its node, and returns what to call with each state.
const STEPS = { pair, camera, place, card, players, rehearsal };
const texts = words.guide;

// The step is a part of the address, as in `#guide/place`, so that a reload keeps it.
export function guideView(node) {
  const names = Object.keys(STEPS), goTo = (name) => () => (location.hash = `guide/${name}`);
  let update;
  const show = whenChanged((at) => {
    const step = el("div.stack"), next = names[at + 1];
    const tab = (name, number) => button(`${number + 1}. ${texts.steps[name]}`, goTo(name), "", { "aria-pressed": number === at });
    fill(node, el("div.steps", {}, names.map(tab)), section(texts.titles[names[at]], step, el("div.onward", {}, row(
      el("a.button", { href: "#table" }, texts.toTheTable),
      el("span.help", {}, `Julepe ${session.release.version}`),
      // Where the step has a form, this sends it, and that leads on.
      next && el("button.primary.wide", { form: "setup", onclick: ({ target }) => target.form || goTo(next)() }, texts.next),
    ))));
    update = STEPS[names[at]](step);
  });
  return (state) => {
    show(Math.max(0, names.indexOf(location.hash.split("/")[1])));
    update(state);
  };
}

function pair(node) {
  const code = el("div"), how = el("div.stack"), addresses = el("div"), joined = el("p.done", { role: "status" });
  const help = el("details", {}, el("summary", {}, texts.cannotConnect), el("div.stack", {}, el("ul", {}, texts.remedies.map((one) => el("li", {}, one))), addresses));
  fill(node, el("div.beside", {}, code, el("div.stack", {}, how, joined, el("p.help", {}, texts.firewall))), help);
  const renew = withInvitations(node, ({ play, address, code: digits, hosts }, chooser) => {
    fill(code, el("img.qr.large", { src: play.qr, alt: words.invitePlay }));
    fill(how, hosts[0] === "127.0.0.1" && el("p.warning", {}, texts.noNetwork), el("p", {}, texts.scan), el("p", {}, el("b", {}, words.orCode(address, digits))));
    fill(addresses, chooser);
  });
  return (state) => {
    renew(state);
    joined.textContent = state.network.joined ? texts.joined : "";
  };
}

function cameraPicture() {
  const status = el("p", { role: "status" }), frame = el("div.preview.whole", { hidden: true }, livePicture());
  function refresh(state) {
    status.textContent = cameraStatus({ ...state, learning: false });
    frame.hidden = state.state === "none";
  }
  return { node: el("div.stack", {}, frame, status), refresh };
}

function camera(node) {
  const picture = cameraPicture(), webcams = el("div.stack"), phone = el("div.stack");
  const laptop = el("div.stack", {}, el("h3", {}, texts.laptopsOwn), el("p", {}, texts.laptopIsSimplest), picture.node, webcams);
  fill(node, el("div.halves", {}, laptop, el("div.stack", {}, el("h3", {}, texts.orAPhone), el("p", {}, texts.phoneIsBest), phone)));
  const renew = withInvitations(node, (found, chooser) => fill(phone, filmInvitation(found), chooser));
  const showWebcams = whenChanged(() => fill(webcams, webcamChoice(session.state.camera)));
  return (state) => {
    renew(state);
    picture.refresh(state.camera);
    showWebcams(state.camera.webcam, state.camera.source);
  };
}

function place(node) {
  const picture = cameraPicture();
  const way = ([name, caption]) => el("figure", {}, el("img", { src: `/static/drawings/${name}.svg`, alt: "", width: 240, height: 180 }), el("figcaption", {}, caption));
  fill(node, el("div.ways", {}, Object.entries(texts.ways).map(way)), el("div.halves", {}, el("p", {}, texts.aim), picture.node));
  return (state) => picture.refresh(state.camera);
}

function card(node) {
  const picture = cameraPicture(), result = el("div.stack", { role: "status" });
  let named = [];
  async function tryOne() {
    named = [];
    await beginLearning();
    update(session.state);
  }
  const show = whenChanged((cards, inGame, trying) => fill(
    result,
    cards.length > 0
      ? [el("div.suspects", {}, cards.map((code) => cardPicture(code))), el("p.done", {}, texts.sees(cards.map(cardName).join(", "))), el("p", {}, texts.ready)]
      : (!inGame || trying) && [el("p", {}, texts.layOne), el("p.help", {}, texts.notNamed)],
    inGame && !trying && [el("p.help", {}, texts.inGame), row(button(texts.tryOne, tryOne))],
  ));
  function update({ camera: state, table }) {
    if (state.named.length > 0 && (isLearning() || !table)) {
      named = state.named;
      endLearning();
    }
    picture.refresh(state);
    show(named, Boolean(table), isLearning());
  }
  fill(node, el("div.halves", {}, result, picture.node));
  return update;
}

function players(node) {
  const show = whenChanged((names) => {
    const form = el("div.stack");
    fill(node, names ? [el("p.done", {}, words.calls.list(names)), row(el("a.button", { href: "#setup" }, words.newEvening))] : form);
    if (!names) setupForm(form, session.state.menu, "guide/rehearsal");
  });
  return ({ table }) => show(table?.seats.map((seat) => seat.name));
}

function rehearsal(node) {
  const picture = cameraPicture(), result = el("div.stack", { role: "status" });
  const toTheTable = async () => (await dismissRehearsal()) && (location.hash = "table");
  function obstacle({ camera: { state }, table }) {
    if (!table) return [el("p", {}, texts.namesFirst), row(el("a.button.primary", { href: "#guide/players" }, texts.titles.players))];
    if (state === "none") return el("p", {}, words.rehearsal.needsCamera);
    return table.between_hands ? null : el("p", {}, words.rehearsal.betweenHands);
  }
  const show = whenChanged(() => fill(result, obstacle(session.state) ?? rehearsalPanel(session.state, toTheTable) ?? rehearsalOffer(toTheTable)));
  fill(node, el("div.halves", {}, result, picture.node));
  return ({ camera: state, table }) => {
    picture.refresh(state);
    show(state.rehearsal, state.state, table?.between_hands);
  };
}

addEventListener("hashchange", endLearning);
