// The first screen: what a guest is told before coming in, and why one has been shut out.

import { drawCard } from "./cards.js";
import { $, showView, wording } from "./dom.js";
import { settle } from "./guard.js";
import { call } from "./socket.js";
import { recall, remember } from "./memory.js";

/** The door that a goodbye leads to, if any. */
export function shutOut(goodbye) {
  const [game, teams, again] = ["why", "more", "again"].map((part) => wording(`${part}-${goodbye}`));
  return game && { game, teams, again };
}

let asked; // the wish that the door has met with a question, to which its buttons are then yes and no

/** `sit`, `watch` and `again` are the labels of the buttons that there are. */
export function showDoor({ game, teams, aim, warning, asksName, sit, watch, again, wish }) {
  asked = wish;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const texts = { "door-title": game, "door-words": teams, "door-aim": aim, "door-warning": warning, sit, watch, again };
  for (const [id, text] of Object.entries(texts)) $(id).textContent = text ?? "";
  $("name").hidden = $("name").disabled = !asksName;
  showView("door");
  settle($("door"));
}

$("door-form").onsubmit = (event) => {
  event.preventDefault();
  if (asked) return call({ sit: true, ...asked, same: event.submitter !== $("watch") });
  const name = $("name").disabled ? {} : { name: $("name").value };
  if (name.name) remember("name", name.name);
  call({ sit: true, ...name, ...(event.submitter === $("watch") ? { watch: true } : {}) });
};
$("again").onclick = () => call();
$("fan").append(...["JH", "QC", "KD", "AS"].map((card) => drawCard(card)));
$("name").value = recall("name") ?? "";
