// The score line and the cloth: four places, the trick, the kicks and the pile.

import { cardName, drawCard, drawSuit, written } from "./cards.js";
import { $, html, named, wording } from "./dom.js";

const BUBBLE = 6000; // milliseconds that talk stays beside a name

const caption = (id) => html("small", {}, wording(id));
const cardThatIs = (id, card) => drawCard(card, wording(id, { card: cardName(card) }));

let places = [];

export function seatPlayers({ players, sides, plays }) {
  for (const { element } of places) element.remove();
  places = players.map(({ name }, index) => {
    const place = {
      name: plays && !index ? wording("you") : name,
      about: html("small"),
      backs: html("div", { class: "backs", role: "img" }),
      played: html("div", { class: "played" }),
      bubble: html("div", { class: "bubble", dir: "auto", "aria-hidden": true }),
    };
    const plate = html("div", { class: "plate" }, named(name), place.about);
    place.element = html(
      "div",
      { class: `place place-${index}`, role: "group", "aria-label": plays ? wording(`at-${index}`, { name }) : name },
      html("div", { class: "player" }, plate, place.backs),
      place.played,
      place.bubble,
    );
    $("final").before(place.element);
    return place;
  });
  for (const id of ["kicks", "pile", "trump", "facts", "tally-0", "tally-1"]) $(id).replaceChildren();
  for (const side of [0, 1]) [$(`score-${side}`).textContent, $(`side-${side}`).textContent] = [0, sides[side]];
}

export const nameAt = (place) => places[place].name;

const side = { bubble: $("from-the-side") };

/** With a null `index`, it is from someone who has no seat. */
export function bubble(index, text) {
  const place = index === null ? side : places[index];
  if (!place) return;
  place.bubble.textContent = text;
  clearTimeout(place.timer);
  place.timer = setTimeout(() => place.bubble.replaceChildren(), BUBBLE);
}

export function drawTable(table) {
  for (const side of [0, 1]) {
    $(`score-${side}`).textContent = table.score[side];
    $(`tally-${side}`).textContent = table.tally[side];
  }
  $("trump").replaceChildren(...trump(table));
  const fact = ({ name, value, in_heading }) =>
    in_heading ? html("b", {}, value) : html("span", {}, html("small", {}, name), " ", written(value));
  $("facts").replaceChildren(...table.facts.map(fact));
  table.places.forEach((now, index) => drawPlace(places[index], now));
  $("felt").dataset.taker = table.places.findIndex((place) => place.takes);
  const kicks = table.kicks.map((card) => cardThatIs("kicked", card));
  $("kicks").replaceChildren(...(kicks.length ? [html("div", {}, ...kicks), caption("kick")] : []));
  $("pile").replaceChildren(...(table.pile ? [html("b", {}, table.pile), caption("in-the-pile")] : []));
}

function trump({ trump, settled, faceDown, laid }) {
  if (laid && faceDown) return [caption("hidden"), cardThatIs("hidden-card", laid)];
  if (faceDown) return [caption("trump-hidden")];
  if (!trump) return [caption("no-trump")];
  const suit = html("i", { role: "img", "aria-label": wording(trump) }, drawSuit(trump));
  return [caption(settled ? "trump" : "trump-so-far"), suit];
}

function drawPlace(place, { tag, held, card, call, deals, moves, takes, title, laid }) {
  place.element.classList.toggle("moves", moves);
  place.element.classList.toggle("takes", takes);
  place.about.textContent = [tag, title, deals && wording("dealer")].filter(Boolean).join(" · ");
  place.backs.replaceChildren(...Array.from({ length: held }, () => html("i")), laid ? html("i", { class: "laid" }) : "");
  place.backs.setAttribute("aria-label", wording(laid ? "held-and-laid" : "held", { held }));
  // A card that is already lying there is left alone, or it would fly in again.
  if (place.showing === (card ?? call)) return;
  place.showing = card ?? call;
  if (card) place.played.replaceChildren(cardThatIs("played", card));
  else place.played.replaceChildren(call ? html("q", {}, written(call)) : "");
}
