// The camera's picture, renewed for as long as it is on the page.
import { el } from "./dom.js";
import { session } from "./link.js";
import { words } from "./words.js";

const BETWEEN_PICTURES = 200; // milliseconds

export function livePicture() {
  const picture = el("img", { alt: words.cameraPicture, draggable: "false" });
  const later = () => setTimeout(refresh, BETWEEN_PICTURES);
  function refresh() {
    if (!picture.isConnected || picture.closest("dialog:not([open])")) return;
    if (session.state.camera.state === "none") later();
    else picture.src = `/api/camera.jpg?${Date.now()}`;
  }
  picture.onload = picture.onerror = later;
  setTimeout(refresh);
  return picture;
}
