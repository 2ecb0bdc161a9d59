// The connection: state comes down as server-sent events, and taps go up as POSTs.
import { button, closeSheet, el, openSheet, row, toast } from "./dom.js";
import { parse } from "./numbers.js";
import { described, language, named, words } from "./words.js";

const SILENCE = 6000; // milliseconds without a heartbeat before the screen says it is out of touch
const DOUBLE_TAP = 350; // milliseconds after a command in which a tap on the same spot is a bounce

export const session = { state: null, mayTap: false };
let onState, source, heard, busy = false, lastTap = { at: 0 }, lastCommand = { at: 0 };

addEventListener("click", (event) => {
  lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  const sameSpot = event.detail > 0 && Math.hypot(lastTap.x - lastCommand.x, lastTap.y - lastCommand.y) < 12;
  if (sameSpot && event.detail > 1 && lastTap.at - lastCommand.at < DOUBLE_TAP) event.stopPropagation();
}, true);

function accept(state, fromStream = false) {
  if (!fromStream && state.version <= session.state?.version) return;
  const first = session.state?.evening !== state.evening;
  if (!first && state.table?.revision < session.state.table?.revision) return;
  session.state = state;
  onState(state);
}

function listen() {
  source?.close();
  heard = Date.now();
  source = new EventSource("/api/events");
  const alive = () => {
    heard = Date.now();
    document.querySelector("#link").textContent = "";
  };
  source.addEventListener("beat", alive);
  source.onmessage = (event) => {
    alive();
    accept(parse(event.data), true);
  };
  source.onerror = outOfTouch;
}

function outOfTouch() {
  document.querySelector("#link").textContent = words.outOfTouch;
}

export function connect(callback) {
  onState = callback;
  listen();
  // A tablet that slept keeps a dead connection that reports no error.
  setInterval(async () => {
    if (Date.now() - heard < SILENCE) return;
    outOfTouch();
    listen();
    if ((await request("/api/me")).status === 401) location.reload();
  }, 1000);
  document.addEventListener("visibilitychange", () => document.hidden || listen());
}

export async function request(path, body, patience = body instanceof Blob ? 90000 : 8000) {
  const posted = body === undefined ? {} : { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const controller = new AbortController(), timer = setTimeout(() => controller.abort(), patience);
  try {
    const response = await fetch(path, { ...posted, signal: controller.signal });
    return { status: response.status, data: parse(await response.text()) };
  } catch {
    return { status: 0, data: {} };
  } finally {
    clearTimeout(timer);
  }
}

export function refusal({ status, data }) {
  const sentence = words.failed[status] ?? words.failed.other;
  return sentence.endsWith(":") ? `${sentence} ${data[`error_${language}`] ?? data.error}` : sentence;
}

function explained({ status, data }) {
  if (data.state) accept(data.state);
  if (status === 200) return data;
  toast(refusal({ status, data }));
  return null;
}

export const ask = async (path, body) => explained(await request(path, body));

// A correction says what else it would change before it does.
function confirm(lines, goAhead) {
  function fate(line) {
    const [keyword, player, card] = line;
    if (keyword === "widow") return words.also.widow(player);
    if (!["play", "deal", "blind"].includes(keyword)) return words.also.removed(described(line));
    return words.also[keyword === "play" ? "play" : "deal"](player, named(card));
  }
  openSheet(words.also.title, lines.map((line) => el("p", {}, fate(line))), row(button(words.no, closeSheet), button(words.also.goAhead, goAhead, "primary")));
  return false;
}

// Commands carry the view that they were made on, and an id that makes a retry harmless.
export async function command(body, view = session.state, path = "/api/commands") {
  if (busy) return false;
  busy = true;
  document.body.classList.add("waiting");
  lastCommand = lastTap;
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const whole = { ...body, id, evening: view.evening, revision: view.table?.revision };
  let answer = await request(path, whole);
  if (answer.status === 0) answer = await request(path, whole);
  busy = false;
  document.body.classList.remove("waiting");
  if (answer.data.also) return confirm(answer.data.also, () => command({ ...body, confirm: true }, view, path));
  if (answer.status === 200 || answer.status === 409) closeSheet();
  const state = explained(answer);
  if (state) accept(state);
  return Boolean(state);
}

export const say = (...lines) => command({ do: "say", lines });
export const correct = (entry, ...lines) => command({ do: "correct", place: entry.place, lines });
