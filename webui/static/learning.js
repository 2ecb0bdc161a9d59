// While a deck is learned or a card tried, no card counts. A reload closes the sheet, so it ends that too.
import { ask } from "./requests.js";

export const isLearning = () => Boolean(sessionStorage.learning);

export async function beginLearning() {
  sessionStorage.learning = "yes"; // first, since the page may be reloaded before the answer comes
  if (!(await ask("/api/camera", { learning: true }))) delete sessionStorage.learning;
  return isLearning();
}

export function endLearning() {
  if (isLearning()) ask("/api/camera", { learning: false });
  delete sessionStorage.learning;
}
