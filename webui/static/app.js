import { showAlarm } from "./alarm.js";
import { keepAwake } from "./awake.js";
import { call } from "./calls.js";
import { cameraView } from "./camera.js";
import { el, fill, section, suitSign, whenChanged } from "./dom.js";
import { filmView, resumeFilming } from "./film.js";
import { guideView } from "./guide.js";
import { historyView } from "./history.js";
import { connect, inTouch, session } from "./link.js";
import { applyTheme, moreView } from "./more.js";
import { has } from "./old.js";
import { askForCode, explainLink } from "./pairing.js";
import { pause, request } from "./requests.js";
import { setupView } from "./setup.js";
import { closeSheet } from "./sheets.js";
import { tableView } from "./table.js";
import { undoButton } from "./undo.js";
import { language, words } from "./words.js";

// A view fills the node that it is given, and returns what to call with each new state.
const VIEWS = { table: tableView, camera: cameraView, history: historyView, more: moreView, setup: setupView, film: filmView, guide: guideView };
const FOR_WATCHERS = ["table", "history", "more"];
const [header, main] = ["header", "main"].map((tag) => document.querySelector(tag));
const nav = el("nav"), undo = el("div");
let update, tonight;

// The view's name, and the evening that it shows: `#history/3` is an earlier one.
function wanted(state) {
  const [name, number] = location.hash.slice(1).split("/");
  const view = has(VIEWS, name) && (session.mayTap || FOR_WATCHERS.includes(name)) ? name : "table";
  if (!state.table && ["table", "history"].includes(view)) return [session.mayTap ? "setup" : "waiting"];
  return view === "history" ? [view, /^\d{1,9}$/.test(number) ? Number(number) : state.evening] : [view];
}

const showView = whenChanged((name, evening) => {
  const node = el(`div.view.${name}-view`), here = name === "setup" ? "table" : name;
  document.body.dataset.view = name;
  fill(main, node);
  scrollTo(0, 0);
  update = VIEWS[name]?.(node, session.state, evening);
  if (name === "waiting") fill(node, section(words.notSetUp));
  const tabs = Object.entries(words.tabs).filter(([tab]) => session.mayTap || FOR_WATCHERS.includes(tab));
  fill(nav, tabs.map(([tab, label]) => el("a", { href: `#${tab}`, "aria-current": tab === here ? "page" : null }, label)));
  if (!nav.isConnected) header.append(nav, ...(session.mayTap ? [undo] : []));
});

const showUndo = whenChanged((what) => fill(undo, undoButton(what)));

const showRecording = whenChanged((on) => fill(document.querySelector("#recording"), on && words.replays.recording));

function render(state) {
  const [name, evening] = wanted(state);
  if (tonight === undefined) resumeFilming();
  else if (tonight !== state.evening) closeSheet();
  tonight = state.evening;
  showView(name, evening, evening === tonight);
  showUndo((evening ?? tonight) === tonight ? state.table?.undo : null);
  showRecording(state.camera.recording);
  update?.(state);
  showAlarm(state);
  call(state);
}

async function boot() {
  const { status, data } = await request("/api/me");
  inTouch(status !== 0);
  if (status === 401) return askForCode(main);
  if (status !== 200) return pause().then(boot);
  session.mayTap = data.role === "player";
  connect(render);
  addEventListener("hashchange", () => session.state && render(session.state));
  keepAwake();
  explainLink();
}

document.documentElement.lang = language;
applyTheme();
fill(header, el("h1", {}, suitSign("O"), el("span", {}, "Julepe")));
if (!document.documentElement.classList.contains("too-old")) boot();
