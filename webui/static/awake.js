// Wake locks need a secure page. On plain HTTP a silent video, started by a tap, does the same.
import { el } from "./dom.js";

const { wakeLock } = navigator; // eslint-disable-line no-restricted-properties
let video, lock;

async function hold() {
  if (document.hidden) return;
  try {
    if (wakeLock) {
      if (!lock || lock.released) lock = await wakeLock.request("screen");
      return;
    }
    // Safari lets the screen sleep during a muted, looping or unseen video, so this one is rewound.
    const ontimeupdate = () => video.currentTime > 2 && (video.currentTime = 0);
    video = video ?? document.body.appendChild(el("video.awake", { src: "/static/awake.mp4", playsinline: true, "aria-hidden": true, ontimeupdate }));
    await video.play();
  } catch {
    // Refused, as on a low battery: the next tap asks again.
  }
}

export function keepAwake() {
  hold();
  addEventListener("click", hold);
  document.addEventListener("visibilitychange", hold);
}
