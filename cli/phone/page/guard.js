// A tap or a key that was meant for one thing must not land on the next.

const SETTLE = 400; // milliseconds for which whatever has just appeared takes no input

const timers = new WeakMap();

/** With `untilCalm`, each tap that comes too soon starts the wait again, so that drumming never gets through. */
export function settle(element, untilCalm = false) {
  clearTimeout(timers.get(element));
  element.dataset.settling = untilCalm ? "until calm" : "";
  timers.set(element, setTimeout(() => delete element.dataset.settling, SETTLE));
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

function guardTap(event) {
  const element = event.target.closest("[data-settling]");
  if (!element) return;
  swallow(event);
  if (element.dataset.settling) settle(element, true);
}

function guardKey(event) {
  const presses = event.key === "Enter" || event.key === "Escape" || (event.key === " " && !event.target.form);
  if (presses && event.repeat) swallow(event);
  else if (presses) guardTap(event);
}

addEventListener("click", guardTap, true);
addEventListener("keydown", guardKey, true);
