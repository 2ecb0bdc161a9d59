// Modal dialogs. Safari before 15.4 has none, and gets a backdrop of the page's own.
import { el } from "./dom.js";
import { lastOf } from "./old.js";

const notices = document.querySelector("#notices");
const native = "HTMLDialogElement" in window;
let raised = []; // in the order in which they were opened

export const isOpen = (dialog) => dialog.hasAttribute("open");

// A dialog hides all that is not in it.
export function keepOnTop() {
  raised = raised.filter(isOpen);
  const top = lastOf(raised) ?? document.body;
  if (notices.parentNode !== top) top.append(notices);
}

export function raise(dialog) {
  if (!isOpen(dialog)) {
    raised = [...raised.filter((other) => other !== dialog), dialog];
    if (native) dialog.showModal(); // eslint-disable-line no-restricted-properties
    else imitate(dialog);
  }
  keepOnTop();
}

export function lower(dialog) {
  if (native) dialog.close();
  else if (isOpen(dialog)) {
    dialog.removeAttribute("open");
    dialog.parentNode.replaceWith(dialog);
  }
  keepOnTop();
}

function imitate(dialog) {
  for (const pair of Object.entries({ open: "", role: "dialog", "aria-modal": true, tabindex: -1 })) dialog.setAttribute(...pair);
  document.body.append(el("div.backdrop", {}, dialog));
  dialog.focus();
}
