// Asking the referee: for a tap that waits, or for a view that keeps itself up to date.
import { language } from "./locale.js";
import { trouble, warn } from "./notices.js";
import { parse } from "./numbers.js";
import { settle, whenLifted } from "./taps.js";
import { words } from "./words.js";

// In milliseconds.
const SLOW = 800, RETRY = 1000;
const waits = new Set();

export const pause = (milliseconds = RETRY) => new Promise((resume) => setTimeout(resume, milliseconds));

export const randomName = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// The status is 0 when no answer came. The data is a Blob if the answer is a video.
export async function request(path, body, patience = body instanceof Blob ? 90000 : 8000) {
  const posted = body === undefined ? {} : { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const controller = new AbortController(), timer = setTimeout(() => controller.abort(), patience);
  try {
    const response = await fetch(path, { ...posted, signal: controller.signal });
    const isVideo = response.headers.get("Content-Type")?.startsWith("video/");
    return { status: response.status, data: isVideo ? await response.blob() : parse(await response.text()) };
  } catch {
    return { status: 0, data: {} };
  } finally {
    clearTimeout(timer);
  }
}

export const worded = (facts, name) => facts[`${name}_${language}`] ?? facts[name];

export function refusal({ status, data }) {
  const sentence = words.failed[status] ?? words.failed.other;
  return sentence.endsWith(":") ? `${sentence} ${worded(data, "error")}` : sentence;
}

// No button takes a tap until `answer` has come.
export async function awaited(answer) {
  const slow = setTimeout(trouble, SLOW, "sending", answer, true);
  document.body.classList.toggle("waiting", waits.add(answer).size > 0);
  try {
    return await answer;
  } finally {
    clearTimeout(slow);
    trouble("sending", answer, false);
    waits.delete(answer);
    document.body.classList.toggle("waiting", waits.size > 0);
    settle();
  }
}

// For what does no harm if it is asked twice. Gives null after saying what went wrong.
export async function ask(path, body, patience) {
  const answer = await awaited(request(path, body, patience));
  if (answer.status === 200) return answer.data;
  warn(refusal(answer));
  return null;
}

// Returns what to call when the data at `path()` may have changed. For as long as `node` is shown, it
// tries until it has drawn the newest, and says so if that takes a while. `gone` is for when there is none.
export function loader(node, path, draw, gone) {
  let fetching = null, wanted = 0, slow = null;

  async function keepTrying(from) {
    const mine = (fetching = { from });
    for (let drawn; drawn !== wanted && node.isConnected;) {
      const turn = wanted, { status, data } = await request(from);
      if (status === 404 && node.isConnected) gone?.();
      if (status !== 200) await pause();
      if (fetching !== mine) return;
      if (status === 200 && node.isConnected) whenLifted(() => draw(data));
      if (status === 200) drawn = turn;
    }
    clearTimeout(slow);
    [fetching, slow] = [null, null];
    trouble("stale", keepTrying, false);
  }

  return () => {
    wanted += 1;
    slow = slow ?? setTimeout(trouble, SLOW, "stale", keepTrying, true);
    if (fetching?.from !== path()) keepTrying(path());
  };
}
