// Drawing cards and saying their names. A card is a string, rank then suit: "AS", "TH".

import { html, svg, wording } from "./dom.js";

const GLYPHS = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };

// Where the pips go, on a card of 100 by 140.
const sides = (...rows) => rows.flatMap((y) => [[40, y], [67, y]]);
const middle = (...rows) => rows.map((y) => [53.5, y]);
const PIPS = {
  2: middle(32, 108),
  3: middle(32, 70, 108),
  4: sides(32, 108),
  5: [...sides(32, 108), ...middle(70)],
  6: sides(30, 70, 110),
  7: [...sides(30, 70, 110), ...middle(50)],
  8: [...sides(30, 70, 110), ...middle(50, 90)],
  9: [...sides(25, 55, 85, 115), ...middle(70)],
  T: [...sides(25, 55, 85, 115), ...middle(40, 100)],
};
const UPSIDE_DOWN = "rotate(180 50 70)";

function pip(suit, x, y, size) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("use", { href: `#suit-${suit}`, ...box, transform: y > 70 ? `rotate(180 ${x} ${y})` : "" });
}

function face(rank, suit) {
  if (rank === "A") return [pip(suit, 52, 70, 44)];
  if (rank in PIPS) return PIPS[rank].map(([x, y]) => pip(suit, x, y, 17));
  const half = (transform) => svg("use", { href: `#court-${rank}`, transform });
  return [half(""), half("rotate(180 53 70)")];
}

function corner(rank, suit, transform) {
  const ten = rank === "T" ? { textLength: 27, lengthAdjust: "spacingAndGlyphs" } : {};
  const index = svg("text", { x: 16, y: 31, ...ten }, rank.replace("T", "10"));
  return svg("g", { transform }, index, pip(suit, 16, 48, 21));
}

export const cardName = ([rank, suit]) => wording("card", { rank: wording(rank) ?? rank, suit: wording(suit) });

export function drawCard(card, label = cardName(card)) {
  const [rank, suit] = card;
  return svg(
    "svg",
    { class: `card suit-${suit}`, viewBox: "0 0 100 140", role: "img", "aria-label": label },
    ...face(rank, suit),
    corner(rank, suit, "scale(.96)"),
    corner(rank, suit, `${UPSIDE_DOWN} scale(.7)`),
  );
}

export const drawSuit = (suit) =>
  svg("svg", { class: `pip suit-${suit}`, "aria-hidden": true }, svg("use", { href: `#suit-${suit}` }));

/** A sentence as a screen reader should say it: "10♥" is "10 of hearts". */
export const aloud = (sentence) =>
  sentence
    .replace(/(10|[2-9AKQJ])([♠♥♦♣])/g, (_, rank, glyph) => cardName([rank, GLYPHS[glyph]]))
    .replace(/[♠♥♦♣] /g, "");

// A name that is written right to left would swap places with the score that follows it.
const RIGHT_TO_LEFT = /([\u0590-\u08ff](?:[\u0590-\u08ff\u200c ]*[\u0590-\u08ff])?)/;

/** A sentence with its suits drawn, since a phone would make emoji of the characters. */
export function written(sentence) {
  const parts = sentence.split(/((?:10|[2-9AKQJ])?[♠♥♦♣])/).map((part, index) => {
    if (index % 2 === 0) return part.split(RIGHT_TO_LEFT).map((run, at) => (at % 2 ? html("bdi", {}, run) : run));
    const suit = GLYPHS[part.at(-1)];
    const named = part.length > 1 ? { role: "img", "aria-label": aloud(part) } : {};
    return html("span", { class: `chip suit-${suit}`, ...named }, part.slice(0, -1), drawSuit(suit));
  });
  return html("span", {}, ...parts.flat());
}
