import { showAlarm } from "./alarm.js";
import { announce } from "./announcer.js";
import { keepAwake } from "./awake.js";
import { boardView } from "./board.js";
import { cameraView } from "./camera.js";
import { el, fill, section, suitSign, whenChanged } from "./dom.js";
import { eveningsView } from "./evenings.js";
import { filmView, resumeFilming } from "./film.js";
import { guideView } from "./guide.js";
import { historyView } from "./history.js";
import { endLearning } from "./learning.js";
import { connect, inTouch, session } from "./link.js";
import { language } from "./locale.js";
import { applyTheme, moreView } from "./more.js";
import { has } from "./old.js";
import { askForCode, explainLink } from "./pairing.js";
import { playerView } from "./player.js";
import { pause, request } from "./requests.js";
import { setupView } from "./setup.js";
import { closeSheet } from "./sheets.js";
import { standingsView } from "./standings.js";
import { summaryView } from "./summary.js";
import { tableView } from "./table.js";
import { undoButton } from "./undo.js";
import { words } from "./words.js";
import { usePrice } from "./worth.js";

// A view fills the node that it is given, and returns what to call with each new state.
const BOOKS = { history: historyView, summary: summaryView, standings: standingsView, player: playerView, evenings: eveningsView };
const VIEWS = { table: tableView, board: boardView, camera: cameraView, more: moreView, setup: setupView, film: filmView, guide: guideView, ...BOOKS };
const FOR_WATCHERS = ["table", "board", "more", ...Object.keys(BOOKS)];
const [header, main] = ["header", "main"].map((tag) => document.querySelector(tag));
const nav = el("nav"), undo = el("div");
let update, tonight, playing;

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

// The tab, the view's name, and what it shows: `#history/3/12` is a hand of an earlier evening.
function wanted(state) {
  const [name, ...rest] = location.hash.slice(1).split("/"), [evening, hand] = rest.map((part) => (/^\d{1,9}$/.test(part) ? Number(part) : null));
  const view = has(VIEWS, name) && (session.mayTap || FOR_WATCHERS.includes(name)) ? name : "table";
  if (["table", "board"].includes(view) && !state.table) return state.evening ? ["table", "summary", state.evening] : ["table", session.mayTap ? "setup" : "waiting"];
  if (view === "player") return ["history", view, decoded(rest[0] ?? "")];
  if (["history", "summary"].includes(view)) return evening || state.evening ? ["history", view, evening || state.evening, hand] : ["history", "evenings"];
  return [has(BOOKS, view) ? "history" : view.replace("setup", "table"), view];
}

const showView = whenChanged(([here, name, ...shown]) => {
  const node = el(`div.view.${name}-view`);
  document.body.dataset.view = name;
  document.documentElement.classList.toggle("scaled", name === "table");
  fill(main, node);
  scrollTo(0, 0);
  update = VIEWS[name]?.(node, session.state, ...shown);
  if (name === "waiting") fill(node, section(words.notSetUp));
  const tabs = Object.entries(words.tabs).filter(([tab]) => session.mayTap || FOR_WATCHERS.includes(tab));
  fill(nav, tabs.map(([tab, label]) => el("a", { href: `#${tab}`, "aria-current": tab === here ? "page" : null }, label)));
  if (!nav.isConnected) header.append(nav, ...(session.mayTap ? [undo] : []));
});

const showUndo = whenChanged((what) => fill(undo, undoButton(what)));

const showRecording = whenChanged((on) => fill(document.querySelector("#recording"), on && words.replays.recording));

function render(state) {
  const view = wanted(state), [, name, shown] = view, live = Boolean(state.table) && shown === state.evening;
  if (tonight === undefined) resumeFilming();
  else if (tonight !== state.evening || playing !== Boolean(state.table)) closeSheet();
  [tonight, playing] = [state.evening, Boolean(state.table)];
  usePrice(state.money);
  showView(view, live);
  showUndo(live || !has(BOOKS, name) ? state.table?.undo : null, state.money);
  showRecording(state.camera.recording);
  showAlarm(state);
  update?.(state);
  announce(state);
}

async function boot() {
  const { status, data } = await request("/api/me");
  inTouch(status !== 0);
  if (status === 401) return askForCode(main);
  if (status !== 200) return pause().then(boot);
  session.mayTap = data.role === "player";
  session.release = data;
  endLearning();
  connect(render);
  addEventListener("hashchange", () => session.state && render(session.state));
  keepAwake();
  explainLink();
}

document.documentElement.lang = language;
applyTheme();
fill(header, el("h1", {}, suitSign("O"), el("span", {}, "Julepe")));
if (!document.documentElement.classList.contains("too-old")) boot();
