// The state comes down as server-sent events. A screen that has no stream asks for it every second.
import { trouble } from "./notices.js";
import { parse } from "./numbers.js";
import { pause, randomName, request } from "./requests.js";
import { whenLifted } from "./taps.js";

// In milliseconds.
const SILENCE = 6000, BETWEEN_STREAMS = 5000, POLL_PATIENCE = 4000;

export const session = { state: null, mayTap: false, release: {} }; // the state is the one on the screen
const ended = new Set(); // runs of the server
let onState, newest, source = null, claimed = false, heard = Date.now(), opened = 0;

export function accept(state) {
  if (state.run === newest?.run ? state.version <= newest.version : ended.has(state.run)) return;
  if (newest && newest.run !== state.run) ended.add(newest.run);
  newest = state;
  whenLifted(() => session.state !== newest && onState((session.state = newest)));
}

export function inTouch(so) {
  if (so) heard = Date.now();
  trouble("outOfTouch", "link", !so);
}

function hangUp() {
  source?.close();
  source = null;
}

function listen() {
  hangUp();
  opened = Date.now();
  source = new EventSource("/api/events");
  source.addEventListener("beat", () => inTouch(true));
  source.onmessage = (event) => {
    inTouch(true);
    accept(parse(event.data));
  };
  source.onerror = hangUp;
}

// A browser has six connections to a server, so only the tab that was last used keeps a stream.
function claim() {
  localStorage.streaming = randomName();
  claimed = true;
  listen();
}

function giveWay({ key }) {
  if (key !== "streaming") return;
  claimed = false;
  hangUp();
}

// A tablet that slept keeps a dead connection that reports no error.
function checkSilence() {
  if (Date.now() - heard < SILENCE) return;
  inTouch(false);
  if (Date.now() - opened > SILENCE) hangUp();
}

async function poll() {
  const { status, data } = await request("/api/state", undefined, POLL_PATIENCE);
  if (status === 401) return location.reload();
  if (status !== 200) return source || inTouch(false);
  inTouch(true);
  accept(data);
  if (claimed && Date.now() - opened > BETWEEN_STREAMS) listen();
}

export async function connect(callback) {
  onState = callback;
  claim();
  addEventListener("storage", giveWay);
  addEventListener("pointerdown", () => claimed || claim());
  document.addEventListener("visibilitychange", () => {
    checkSilence();
    if (!document.hidden) claim();
  });
  for (;;) {
    await pause();
    checkSilence();
    if (!source && !document.hidden) await poll();
  }
}
