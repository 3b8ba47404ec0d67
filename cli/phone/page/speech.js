// The sentence above the hand, and what a screen reader is told.

import { aloud, written } from "./cards.js";
import { $, html } from "./dom.js";

export function say(sentence, tone = "") {
  $("words").replaceChildren(written(sentence));
  $("words").className = tone;
  announce(sentence);
}

export function announce(sentence) {
  $("spoken").append(html("p", {}, aloud(sentence)));
  if ($("spoken").children.length > 20) $("spoken").firstChild.remove();
}

const FLASH = 4000; // milliseconds

/** Say something for a moment, without taking the place of anything else. */
export function flash(sentence) {
  const element = $("flash");
  (Array.from(document.querySelectorAll("dialog[open]")).at(-1) ?? document.body).append(element);
  element.replaceChildren(written(sentence));
  clearTimeout(flash.timer);
  flash.timer = setTimeout(() => element.replaceChildren(), FLASH);
}
