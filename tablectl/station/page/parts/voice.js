// Speaks the stick's call, on a screen that has asked for it.

import { locale } from "../logic/language.js";

/** Some voices send their words to a server, so only those on this device are used. */
export function localVoice() {
  const language = locale().split("-")[0];
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  return voices.find((voice) => voice.localService && voice.lang.split(/[-_]/)[0] === language);
}

/**
 * A new call cuts off the last one, so that the voice never falls behind the dice.
 * @param {string} words
 */
export function speak(words) {
  const voice = localVoice();
  if (!voice) return;
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.voice = voice;
  utterance.lang = voice.lang;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}
