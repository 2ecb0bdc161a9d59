// Seats, chips and rules between hands, this screen's preferences, and invitations.
import { trySound } from "./announcer.js";
import { stayAwake, stopsMusic } from "./awake.js";
import { changeRules, changeSeats, enterAmount } from "./between.js";
import { say } from "./commands.js";
import { button, el, fill, labelled, number, row, section, select, whenChanged } from "./dom.js";
import { withInvitations } from "./invitations.js";
import { session } from "./link.js";
import { language } from "./locale.js";
import { asRegulars } from "./namesakes.js";
import { lastOf } from "./old.js";
import { anyPayment, atTheDoor } from "./paying.js";
import { playerSelect } from "./picker.js";
import { offerToSave } from "./replay.js";
import { ask, request } from "./requests.js";
import { regularButtons } from "./setup.js";
import { form } from "./sheets.js";
import { soundHere } from "./speaker.js";
import { endEvening } from "./summary.js";
import { words } from "./words.js";

const SHOWN = ["seats", "between_hands", "starting_chips", "stake", "pot"]; // of the table
const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");
deviceIsDark.addEventListener("change", applyTheme);

export function applyTheme() {
  const wanted = localStorage.theme ?? "auto";
  document.documentElement.dataset.theme = wanted === "auto" ? (deviceIsDark.matches ? "dark" : "light") : wanted;
}

export function moreView(node) {
  const game = el("div.stack"), invitations = el("div.stack");
  fill(node, el("div.columns", {}, session.mayTap && game, el("div.stack", {}, preferences(), session.mayTap && section(words.invite, invitations))));
  if (!session.mayTap) return null;
  const showCodes = withInvitations(node, (found, chooser) => fill(invitations, invite(found), chooser));
  const showGame = whenChanged((table, recorded) => fill(game, table && [players(table), stakes(table)], evening(table), table && recording(recorded)));
  return (state) => {
    const { table } = state;
    showCodes(state);
    showGame(table && { ...Object.fromEntries(SHOWN.map((name) => [name, table[name]])), hand: Boolean(table.hand) }, state.camera.recording, state.money);
  };
}

function preferences() {
  const choice = (name, options, fallback, then = () => {}) =>
    labelled(words[name], select(Object.entries(options), localStorage[name] ?? fallback, (value) => {
      localStorage[name] = value;
      then(value);
    }, { name }));
  return section(words.thisScreen, el(
    "div.fields",
    {},
    choice("language", { es: "Español", en: "English" }, language, () => location.reload()),
    choice("theme", words.themes, "auto", applyTheme),
    choice("sound", words.sounds, "spoken"),
    choice("naming", { no: words.no, yes: words.yes }, "no"),
    choice("reminding", { no: words.no, yes: words.yes }, "no"),
    stopsMusic && choice("awake", { yes: words.yes, no: words.no }, "yes", stayAwake),
  ), el("p.help", {}, words.oneScreenSounds), row(button(words.soundHere, takeTheSound), el("a.button", { href: "#board" }, words.board.open)), el("p.help", {}, `Julepe ${session.release.version}`));
}

function takeTheSound() {
  if (localStorage.sound === "off") document.querySelector("select[name=sound]").value = localStorage.sound = "spoken";
  soundHere();
  trySound();
}

function invite({ play, watch, address, code }) {
  const figure = ({ qr, url }, label) =>
    el("figure", {}, el("img.qr", { src: qr, alt: label }), el("figcaption", {}, el("a.button", { href: url }, label)));
  return [row(figure(play, words.invitePlay), figure(watch, words.inviteWatch)), el("p.help", {}, words.orCode(address, code))];
}

function players({ seats, between_hands: free, starting_chips: usual }) {
  const tap = (label, action) => button(label, action, "", { disabled: !free });
  function join() {
    const regulars = el("div.row"), name = el("input", { maxlength: 40, required: true }), chips = number(usual, { required: true });
    const after = playerSelect(seats.map((seat) => seat.name), lastOf(seats).name);
    const fields = [labelled(words.name, name), labelled(words.chips, chips), labelled(words.rightOf, after)];
    async function send() {
      const [person] = (await asRegulars([name.value], seats.map((seat) => seat.name))) ?? [];
      if (person) say(["join", person, chips.value, "after", after.value]);
    }
    form(words.addPlayer, [el("div.fields", {}, fields), regulars], send);
    request("/api/regulars").then(({ data: { people = [], last } }) => fill(regulars, regularButtons(people, last?.players ?? [], (person) => (name.value = person))));
  }
  return section(
    words.players,
    !free && el("p.help", {}, words.betweenHandsOnly),
    seats.map(({ name, away }) => el("div.line.wraps", {}, el("b", {}, name), row(
      tap(away ? words.sitIn : words.sitOut, () => say([away ? "sitin" : "sitout", name])),
      tap(words.buyIn, () => enterAmount(["buyin", name, usual || 1])),
      tap(words.leave, async () => (await say(["leave", name])) && atTheDoor(name)),
    ))),
    row(tap(words.addPlayer, join), tap(words.changeSeats, changeSeats)),
  );
}

function stakes({ between_hands: free, stake, hand }) {
  const amount = (keyword) => button(words.lines[keyword], () => enterAmount([keyword]), "", { disabled: !free });
  return section(
    words.chipsAndRules,
    row(amount("fine"), amount("refund"), amount("give"), button(words.lines.paid, () => anyPayment(session.state.evening), "", { disabled: !hand })),
    row(
      button(words.stakeIs(stake), () => enterAmount(["stake"]), "", { disabled: !free }),
      button(words.changeRules, changeRules, "", { disabled: !free }),
    ),
  );
}

const evening = (table) => section(words.thisEvening, row(
  table && !table.between_hands && button(words.voidHand, () => say(["void"])),
  table?.between_hands && table.pot > 0 && button(words.splitPot, () => say(["split"])),
  table && button(words.books.end, endEvening),
  el("a.button", { href: "#setup" }, words.newEvening),
  el("a.button", { href: "#evenings" }, words.books.backup),
));

function recording(on) {
  async function onchange({ target }) {
    if (!(await ask("/api/camera", { recording: target.checked }))) target.checked = on;
  }
  return section(
    words.replays.title,
    el("p.help", {}, words.replays.recordHelp),
    row(
      el("label.tick", {}, el("input", { type: "checkbox", checked: on, onchange }), el("span.plain", {}, words.replays.record)),
      button(words.replays.saveEvening, () => offerToSave(session.state.evening)),
    ),
  );
}
