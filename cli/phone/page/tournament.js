// A tournament, in the room: where to go next, whom to partner, which table to watch, and the standings.

import { actionButton } from "./actions.js";
import { written } from "./cards.js";
import { $, changed, html, named } from "./dom.js";
import { settle } from "./guard.js";

export function drawTournament(tournament) {
  $("lobby").classList.toggle("tournament", Boolean(tournament));
  if (!tournament) return;
  const { news, awaited, notes, partners, tables, standings, you, seated, over } = tournament;
  $("lobby").classList.toggle("unseated", !seated);
  $("your-news").classList.toggle("champions", over);
  fill("your-news", news, paragraph);
  fill("tournament-notes", [awaited, ...notes].filter(Boolean), paragraph);
  fill("partners", partners, drawPartner);
  fill("ties", tables, drawTie, tables.map((table) => table.watch));
  fill("standings", standings, (line) => drawStanding(line, you));
  for (const id of ["partners", "ties", "standings"]) $(id).closest("section").hidden = !$(id).children.length;
}

/** A list whose `buttons` have changed ignores taps for a moment, since another may now be under the thumb. */
function fill(id, items, draw, buttons = items) {
  if (!changed($(id), items)) return;
  $(id).replaceChildren(...items.map(draw));
  if ($(id).querySelector("button") && changed($(id).parentElement, buttons)) settle($(id));
}

const paragraph = (line) => html("p", {}, written(line));

function drawPartner(action) {
  const button = actionButton(action, named(action.label));
  button.addEventListener("click", () => (button.closest("details").open = false));
  return button;
}

const drawTie = ({ line, watch }) => html("li", {}, paragraph(line), ...(watch ? [actionButton(watch)] : []));

function drawStanding({ side, place, name, figures }, you) {
  const cells = figures.map((figure) => html("td", {}, figure));
  const heading = html("th", { scope: "row" }, `${place}. `, named(name));
  return html("tr", side.includes(you) ? { class: "yours" } : {}, heading, ...cells);
}
