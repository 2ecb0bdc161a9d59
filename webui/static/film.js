// This device as the camera. One frame is in flight at a time, so a slow network skips frames.
import { button, el, fill, row, section, toast } from "./dom.js";
import { request } from "./link.js";
import { words } from "./words.js";

const FRAME_TIME = 75; // milliseconds
const LONGEST_SIDE = 1280;
const WANTED = { video: { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } } };

// Filming goes on while the same device shows the table, so the video lives outside the view.
const video = el("video.filming", { playsinline: true, "aria-hidden": true });
const canvas = el("canvas");
let filming = false, running = false, redraw = () => {};

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

async function open() {
  video.srcObject = await navigator.mediaDevices.getUserMedia(WANTED);
  video.muted = true;
  document.querySelector("main").after(video);
  await video.play();
}

async function sendFrame() {
  if (!video.srcObject.active) await open(); // a phone call or a locked screen ends the stream
  if (video.paused) await video.play();
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  Object.assign(canvas, { width: video.videoWidth * scale, height: video.videoHeight * scale });
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  // toBlob waits for an idle moment, which a busy phone may not have for a second or more.
  const bytes = atob(canvas.toDataURL("image/jpeg", 0.8).split(",")[1]), frame = new Uint8Array(bytes.length);
  for (let place = 0; place < bytes.length; place++) frame[place] = bytes.charCodeAt(place);
  if ((await request("/api/frames", new Blob([frame]))).status !== 200) await pause(1000);
}

async function start() {
  if (running) return;
  running = true;
  try {
    await open();
    filming = true;
  } catch {
    toast(words.noCameraAccess);
  }
  redraw();
  while (filming) await Promise.all([sendFrame().catch(() => pause(1000)), pause(FRAME_TIME)]);
  video.srcObject?.getTracks().forEach((track) => track.stop());
  video.remove();
  running = false;
}

function stop() {
  filming = false;
  redraw();
}

export function filmView(node) {
  const status = el("p.help", { role: "status" });
  redraw = () => fill(node, section(
    filming ? words.filming : words.filmHere,
    status,
    row(filming ? button(words.stopFilming, stop) : button(words.startFilming, start, "primary")),
  ));
  redraw();
  start();
  return ({ camera }) => (status.textContent = words.troubles[camera.trouble] ?? words.cameraStates[camera.state]);
}
