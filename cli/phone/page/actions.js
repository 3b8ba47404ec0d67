// Buttons for whatever the laptop offers besides a move, and the second question that some of them need.

import { written } from "./cards.js";
import { $, changed, html } from "./dom.js";
import { settle } from "./guard.js";
import { CUT_OFF, ask } from "./socket.js";
import { recall, remember } from "./memory.js";
import { openPanel } from "./panels.js";
import { flash } from "./speech.js";

export async function take(word) {
  $("reading").dataset.asked = word; // a page that answers "fair" leads with a verdict
  const refusal = await ask({ type: "do", word });
  if (refusal && refusal !== CUT_OFF) flash(refusal); // a goodbye speaks for itself, as it does after Leave
}

function askAgain(word, { question, details, yes, no }) {
  $("confirm-title").textContent = question;
  $("confirm-details").textContent = details;
  [$("confirm-yes").textContent, $("confirm-no").textContent] = [yes, no];
  $("confirm-yes").onclick = () => {
    $("confirm").close();
    take(word);
  };
  openPanel("confirm");
}

export function actionButton({ word, label, confirm }, ...face) {
  const button = html("button", { "aria-label": label }, ...(face.length ? face : [written(label)]));
  button.onclick = (event) => {
    event.stopPropagation();
    if (confirm) askAgain(word, confirm);
    else take(word);
  };
  return button;
}

/** The laptop acts on these options, and this browser remembers them for it. */
export function drawSwitches({ switches }) {
  const drawSwitch = ({ word, label, about, on }) => {
    const [box, wanted] = [html("input", { type: "checkbox" }), recall(`switch ${word}`)];
    box.checked = on;
    box.onchange = () => {
      remember(`switch ${word}`, box.checked ? "on" : "off");
      take(`${word} ${box.checked ? "on" : "off"}`);
    };
    if (wanted && on !== (wanted === "on")) take(`${word} ${wanted}`);
    return html("label", {}, html("span", {}, label, html("small", {}, about)), box);
  };
  $("switches").replaceChildren(...switches.map(drawSwitch));
}

/** Fill an element with a sentence, if there is one, and its buttons. */
export function offer(element, actions, text = "") {
  if (!changed(element, [text, actions])) return;
  element.replaceChildren(...(text ? [written(text)] : []), ...actions.map((action) => actionButton(action)));
  if (actions.length) settle(element);
}
