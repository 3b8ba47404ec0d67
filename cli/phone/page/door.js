// The first screen: what a guest is told before coming in, and why one has been shut out.

import { drawCard } from "./cards.js";
import { $, showView } from "./dom.js";
import { settle } from "./guard.js";
import { recall, remember } from "./memory.js";

export const SHUT_OUT = {
  taken: {
    game: "This seat is taken",
    teams: "Another phone, or another browser, sat down with this link. Ask for a new link at the laptop.",
  },
  withdrawn: {
    game: "This link no longer works",
    teams: "The laptop has made a new link for this seat, or has given the seat to a bot.",
  },
  elsewhere: { game: "Open in another tab", teams: "This is now shown in another tab.", again: "Show it here" },
  turnedAway: { game: "Not this time", teams: "The host has not let you in.", again: "Back to the door" },
  gone: { game: "You are no longer in the room", teams: "Thank you for playing.", again: "Back to the door" },
};

/** `sit`, `watch` and `again` are the labels of the buttons that there are. */
export function showDoor({ game, teams, aim, warning, asksName, sit, watch, again }) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const texts = { "door-title": game, "door-words": teams, "door-aim": aim, "door-warning": warning, sit, watch, again };
  for (const [id, text] of Object.entries(texts)) $(id).textContent = text ?? "";
  $("name").hidden = $("name").disabled = !asksName;
  showView("door");
  settle($("door"));
}

export function onKnock(knock) {
  $("door-form").onsubmit = (event) => {
    event.preventDefault();
    const name = $("name").disabled ? {} : { name: $("name").value };
    if (name.name) remember("name", name.name);
    knock({ sit: true, ...name, ...(event.submitter === $("watch") ? { watch: true } : {}) });
  };
  $("again").onclick = () => knock({});
}

$("fan").append(...["JH", "QC", "KD", "AS"].map((card) => drawCard(card)));
$("name").value = recall("name") ?? "";
