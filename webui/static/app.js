import { showAlarm } from "./alarm.js";
import { keepAwake } from "./awake.js";
import { call } from "./calls.js";
import { cameraView } from "./camera.js";
import { button, el, fill, labelled, section, suitSign, toast } from "./dom.js";
import { filmView } from "./film.js";
import { historyView } from "./history.js";
import { command, connect, request, session } from "./link.js";
import { applyTheme, moreView } from "./more.js";
import { setupView } from "./setup.js";
import { tableView } from "./table.js";
import { described, language, words } from "./words.js";

// A view fills the node that it is given, and returns what to call with each new state.
const VIEWS = { table: tableView, camera: cameraView, history: historyView, more: moreView, setup: setupView, film: filmView };
const FOR_WATCHERS = ["table", "history", "more"];
const main = document.querySelector("main");
let shown = {};

function wanted(state) {
  const name = location.hash.slice(1);
  const view = Object.hasOwn(VIEWS, name) && (session.mayTap || FOR_WATCHERS.includes(name)) ? name : "table";
  if (state.table || !["table", "history"].includes(view)) return view;
  return session.mayTap ? "setup" : "waiting";
}

function render(state) {
  const name = wanted(state);
  if (shown.name !== name) {
    const node = el(`div.view.${name}-view`);
    fill(main, node);
    scrollTo(0, 0);
    shown = { name, update: VIEWS[name]?.(node, state) };
    if (name === "waiting") fill(node, section(words.notSetUp));
  }
  shown.update?.(state);
  renderHeader(state, name);
  showAlarm(state);
  call(state);
}

const title = () => el("h1", {}, suitSign("O"), el("span", {}, "Julepe"));
let header = "";

function renderHeader(state, current) {
  const undo = state.table?.undo, [undone] = undo ? [...undo.removes, ...undo.restores] : [];
  const drawn = header;
  header = `${current} ${Boolean(undo)}`;
  if (header !== drawn) drawHeader(current, Boolean(undo));
  document.querySelector("header .undo")?.setAttribute("title", undone ? words.undoes(described(undone)) : "");
}

function drawHeader(current, canUndo) {
  const tabs = Object.entries(words.tabs).filter(([name]) => session.mayTap || FOR_WATCHERS.includes(name));
  const here = current === "setup" ? "table" : current;
  fill(
    document.querySelector("header"),
    title(),
    el("nav", {}, tabs.map(([name, label]) => el("a", { href: `#${name}`, "aria-current": name === here ? "page" : null }, label))),
    session.mayTap && button(words.undo, () => command({ do: "undo" }), "undo", { disabled: !canUndo }),
  );
}

function askForCode() {
  const code = el("input.code", { inputmode: "numeric", autocomplete: "one-time-code", required: true, maxlength: 9 });
  async function onsubmit(event) {
    event.preventDefault();
    const { status } = await request("/pair", { code: code.value });
    if (status === 200) location.reload();
    else toast(status === 403 ? words.wrongCode : words.failed[status] ?? words.failed[0]);
  }
  const form = el("form.stack", { onsubmit }, labelled(words.pairCode, code), el("button.primary", {}, words.pairGo));
  fill(document.querySelector("header"), title());
  fill(main, el("div.view.pair-view", {}, section(words.pairTitle, el("p", {}, words.pairHelp), form)));
}

async function boot() {
  const { status, data } = await request("/api/me");
  if (status === 401) return askForCode();
  if (status !== 200) {
    document.querySelector("#link").textContent = words.outOfTouch;
    return setTimeout(boot, 1000);
  }
  session.mayTap = data.role === "player";
  connect(render);
  addEventListener("hashchange", () => session.state && render(session.state));
  keepAwake();
}

document.documentElement.lang = language;
applyTheme();
document.body.dataset.close = words.close;
boot();
