// The chime and the spoken calls.
import { lastOf } from "./old.js";
import { accusation, cardName, language, SUITS, words } from "./words.js";

let audio, lastCall, hasSpoken = false;

// Browsers allow sound only once the page has been tapped, and WebKit wants the first speech inside a tap.
// That cannot wait for the choice of spoken calls: choosing from a list does not count as one.
addEventListener("click", () => {
  audio = audio ?? new AudioContext();
  audio.resume();
  if (!hasSpoken) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  hasSpoken = true;
});

function speak(sentence) {
  if (localStorage.sound !== "spoken" || !window.speechSynthesis) return;
  const utterance = new SpeechSynthesisUtterance(sentence);
  // A voice that is not on the device would send the players' names to its maker.
  utterance.voice = speechSynthesis.getVoices().find((voice) => voice.localService && voice.lang.startsWith(language)) ?? null;
  utterance.lang = language;
  if (utterance.voice) speechSynthesis.speak(utterance);
}

export function sound(violation) {
  speak(`${words.renuncio} ${accusation(violation)}`);
  if (localStorage.sound === "off" || !audio) return;
  [660, 440].forEach((frequency, place) => {
    const start = audio.currentTime + place * 0.22;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.4, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.7);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  });
}

export function call({ table }) {
  const hand = table?.hand, last = lastOf(hand?.trick);
  let sentence = hand?.turn_up ? `${words.trumps}: ${SUITS[hand.turn_up.slice(-1)]}` : "";
  if (last) sentence = last.guessed || last.question ? "" : `${last.words[1]}: ${cardName(last.words[2])}`;
  if (hand?.result.length) sentence = hand.result.map((line) => `${line.player}: ${words.reasons[line.reason]}`).join(". ");
  if (sentence && lastCall !== undefined && sentence !== lastCall) speak(sentence);
  lastCall = sentence;
}
