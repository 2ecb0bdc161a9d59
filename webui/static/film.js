// This device as the camera. One frame is in flight at a time, so a slow network skips frames.
import { holdWhileClear } from "./automatics.js";
import { isAwake, stayAwake, whenAwakeChanges } from "./awake.js";
import { button, el, fill, row, section, whenChanged } from "./dom.js";
import { session } from "./link.js";
import { warn } from "./notices.js";
import { ask, pause, randomName, request } from "./requests.js";
import { cameraNews, words } from "./words.js";

// In milliseconds.
const FRAME_TIME = 75, UPLOAD_PATIENCE = 1500, AFTER_A_FAILURE = 300;
const LONGEST_SIDE = 1280;
const WANTED = { video: { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } } };

// It outlasts a reload, so that the referee knows the device again.
export const thisDevice = (sessionStorage.source = sessionStorage.source ?? randomName());

// Filming goes on while the same device shows the table, so the video lives outside the view.
const video = el("video.filming", { playsinline: true, "aria-hidden": true });
const canvas = el("canvas");
let filming = false, finished = null, redraw = () => {};

async function open() {
  video.srcObject = await navigator.mediaDevices.getUserMedia(WANTED);
  video.muted = true;
  document.querySelector("main").after(video);
  await video.play();
}

async function sendFrame() {
  if (!video.srcObject.active) await open(); // a phone call or a locked screen ends the stream
  if (video.paused) await video.play();
  holdWhileClear(video.srcObject.getVideoTracks()[0], session.state);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  Object.assign(canvas, { width: video.videoWidth * scale, height: video.videoHeight * scale });
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  // toBlob waits for an idle moment, which a busy phone may not have for a second or more.
  const bytes = atob(canvas.toDataURL("image/jpeg", 0.8).split(",")[1]), frame = new Uint8Array(bytes.length);
  for (let place = 0; place < bytes.length; place++) frame[place] = bytes.charCodeAt(place);
  const { status, data } = await request(`/api/frames?source=${thisDevice}`, new Blob([frame]), UPLOAD_PATIENCE);
  if (status !== 200) await pause(AFTER_A_FAILURE);
  else if (!data.in_use) filming = false;
}

async function film(chosen) {
  try {
    await open();
    filming = !chosen || Boolean(await ask("/api/camera", { source: thisDevice }));
  } catch {
    warn(words.noCameraAccess);
  }
  if (filming) sessionStorage.filming = "yes";
  stayAwake(); // Safari allows a page that films to play sound without a tap
  redraw();
  while (filming) await Promise.all([sendFrame().catch(() => pause(1000)), pause(FRAME_TIME)]);
  sessionStorage.removeItem("filming");
  video.srcObject?.getTracks().forEach((track) => track.stop());
  video.remove();
  redraw();
}

function start(chosen) {
  finished = finished ?? film(chosen).finally(() => (finished = null));
}

// After a reload, whichever view is shown.
export const resumeFilming = () => sessionStorage.filming && start(false);

// The last frame must have gone first, or it would choose this device again.
async function stop() {
  filming = false;
  await finished;
  if (session.state.camera.source === thisDevice) ask("/api/camera", { source: "" });
}

function whoFilms({ source }) {
  if (source === thisDevice) return words.sources.here;
  return source && (source === "laptop" ? words.sources.laptop : words.sources.another);
}

export const cameraStatus = (camera) => [cameraNews(camera), whoFilms(camera)].filter(Boolean).join(" ");

export function filmView(node, state) {
  const draw = whenChanged((camera) => {
    const here = filming && camera.source === thisDevice, taken = camera.source && camera.source !== thisDevice;
    fill(node, section(
      here ? words.filming : taken ? whoFilms(camera) : words.filmHere,
      el("p.help", { role: "status" }, cameraNews(camera)),
      filming && !isAwake() && row(button(words.tapToStayAwake, stayAwake, "primary")),
      row(filming ? button(words.stopFilming, stop) : button(taken ? words.filmHereInstead : words.startFilming, () => start(true), "primary")),
    ));
  });
  redraw = () => draw(session.state.camera, filming, isAwake());
  whenAwakeChanges(redraw);
  if (["", "laptop", thisDevice].includes(state.camera.source)) start(false);
  return redraw;
}
