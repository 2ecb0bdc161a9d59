// The first evening, step by step, on the laptop's own screen.
import { button, cardPicture, el, fill, row, section, whenChanged } from "./dom.js";
import { cameraStatus } from "./film.js";
import { filmInvitation, withInvitations } from "./invitations.js";
import { beginLearning, endLearning, isLearning } from "./learning.js";
import { session } from "./link.js";
import { livePicture } from "./picture.js";
import { webcamChoice } from "./webcams.js";
import { cardName, words } from "./words.js";

// Like a view, a step fills its node, and returns what to call with each state.
const STEPS = { pair, camera, place, card };
const texts = words.guide;

export function guideView(node) {
  const names = Object.keys(STEPS);
  let update;
  function show(at) {
    const step = el("div.stack"), last = at === names.length - 1;
    const tab = (name, number) => button(`${number + 1}. ${texts.steps[name]}`, () => show(number), "", { "aria-pressed": number === at });
    endLearning();
    fill(node, el("div.steps", {}, names.map(tab)), section(texts.titles[names[at]], step, el("div.onward", {}, row(
      el(last ? "a.button.primary" : "a.button", { href: "#table" }, texts.toTheTable),
      !last && button(texts.next, () => show(at + 1), "primary.wide"),
    ))));
    update = STEPS[names[at]](step);
    update(session.state);
  }
  show(0);
  return (state) => update(state);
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
  fill(node, el("div.halves", {}, el("div.stack", {}, picture.node, webcams), el("div.stack", {}, el("h3", {}, words.filmWithPhone), el("p", {}, texts.phoneIsBest), phone)));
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

addEventListener("hashchange", endLearning);
