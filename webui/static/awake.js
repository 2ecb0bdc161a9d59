// Wake locks need a secure page. On plain HTTP, and before iOS 16.4, a blank video does the same.
import { el } from "./dom.js";

const { wakeLock, audioSession } = navigator; // eslint-disable-line no-restricted-properties
// Chrome stays awake for a muted video that fills the screen. Safari does only for one with sound.
const needsSound = navigator.vendor.startsWith("Apple");
let video, lock, changed = () => {};

// From iOS 16.4 that sound can be mixed with the device's music. Before, it stops it.
export const stopsMusic = needsSound && !wakeLock && !audioSession;

export const isAwake = () => (wakeLock ? Boolean(lock && !lock.released) : Boolean(video && !video.paused));

export const whenAwakeChanges = (callback) => (changed = callback);

function blankVideo() {
  // Safari lets the screen sleep during a looping or unseen video, so this one is rewound.
  const ontimeupdate = () => video.currentTime > 2 && (video.currentTime = 0);
  const blank = el(needsSound ? "video.awake" : "video.awake.filling", { src: "/static/awake.mp4", playsinline: true, "aria-hidden": true, ontimeupdate, onpause: () => changed() });
  if (audioSession) audioSession.type = "ambient";
  return document.body.appendChild(Object.assign(blank, { muted: !needsSound }));
}

export async function stayAwake() {
  if (document.hidden) return;
  if (stopsMusic && localStorage.awake === "no" && !sessionStorage.filming) return video?.pause();
  try {
    if (!wakeLock) await (video = video ?? blankVideo()).play();
    else if (!isAwake()) lock = await wakeLock.request("screen");
  } catch {
    // Refused, as before any tap or on a low battery: the next tap asks again.
  }
  changed();
}

export function keepAwake() {
  stayAwake();
  addEventListener("click", stayAwake);
  document.addEventListener("visibilitychange", stayAwake);
}
