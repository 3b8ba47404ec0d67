// The guest's cards, and the question that is put to them. The laptop says which answers are legal.

import { cardName, drawCard, written } from "./cards.js";
import { $, changed, html, wording } from "./dom.js";
import { settle } from "./guard.js";
import { NOT_SENT, ask } from "./socket.js";
import { recall, remember } from "./memory.js";
import { flash, say } from "./speech.js";

const ONE_ROW = 7; // more than this would be too narrow for a thumb
const SLOW = 250; // milliseconds after which a move is said to be on its way

const buttons = new Map(); // kept from one step to the next, so that a screen reader keeps its place
export let turn = null;
let chosen, advised, sending, warning, earlyHint;

export function show(cards, asked) {
  const fresh = asked?.id !== turn?.id;
  turn = asked;
  for (const [card, button] of buttons) if (!cards.includes(card) && buttons.delete(card)) button.remove();
  cards.forEach((card, index) => {
    if (!buttons.has(card)) buttons.set(card, cardButton(card));
    const [button, there] = [buttons.get(card), $("hand").children[index] ?? null];
    if (button !== there) $("hand").insertBefore(button, there);
  });
  $("hand").style.setProperty("--across", cards.length > ONE_ROW ? Math.ceil(cards.length / 2) : ONE_ROW);
  if (fresh) chosen = advised = null;
  if (fresh && turn) putQuestion();
  if (fresh && turn && earlyHint?.turn === turn.id) advise(earlyHint);
  mark();
}

function putQuestion() {
  const howTo = turn.legal.length > turn.options.length && !recall("hasPlayed") && wording("how-to");
  const sentences = [wording("your-turn"), turn.question, howTo];
  say(sentences.filter(Boolean).join(" "), howTo ? "long" : "");
  guard();
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(30);
}

/** A hint marks its move. It raises a card only if the guest has raised none. */
export function advise(hint) {
  earlyHint = hint.turn === turn?.id ? null : hint; // the laptop is ahead of the cards on show
  if (earlyHint) return flash(wording("hint-later"));
  advised = hint.move;
  if (!chosen) settle($("hand"));
  chosen ??= [...buttons.keys()].find((card) => moveOf(card) === advised);
  say(hint.text, "advice");
  mark();
}

export function guard(untilCalm = false) {
  for (const id of ["hand", "choices"]) settle($(id), untilCalm);
}

/** What a second tap on a card does: play it, or make the call that names it. */
const moveOf = (card) => (turn?.legal.includes(card) ? card : turn?.options.find((call) => call.card === card)?.move);

function cardButton(card) {
  const button = html("button", { "data-card": card }, drawCard(card));
  button.onclick = () => {
    if (!turn) return flash(wording("not-yet"));
    if (!moveOf(card)) return commit(card); // to hear why not
    if (chosen === card) return commit(moveOf(card));
    if (!sending) chosen = card;
    mark();
  };
  return button;
}

/** The question stays open until the laptop has accepted the answer. */
async function commit(move) {
  if (sending) return;
  const { id, legal } = turn;
  const slow = setTimeout(() => say(wording("sending")), SLOW);
  sending = true;
  mark();
  const warned = warning?.id === id && warning.move === move;
  const refusal = await ask({ type: "move", turn: id, move, warned });
  clearTimeout(slow);
  sending = false;
  if (!refusal && buttons.has(move)) remember("hasPlayed", true);
  if (turn?.id === id) {
    chosen = null;
    if (refusal) say(refusal, "refusal");
    else turn = null;
    if (refusal && legal.includes(move)) guard(true); // a warning, which the same tap again would pass
    if (refusal !== NOT_SENT) warning = refusal ? { id, move } : null;
  }
  mark();
}

function mark() {
  const picking = [...buttons.keys()].some(moveOf);
  for (const [card, button] of buttons) {
    const barred = picking && !moveOf(card);
    button.classList.toggle("legal", picking && !barred);
    button.classList.toggle("barred", barred);
    button.classList.toggle("advised", Boolean(advised) && moveOf(card) === advised);
    button.setAttribute("aria-pressed", card === chosen);
    button.setAttribute("aria-label", barred ? wording("barred", { card: cardName(card) }) : cardName(card));
  }
  const options = turn?.options.filter(({ card }) => !card || card === chosen) ?? [];
  if (turn?.legal.includes(chosen)) options.push({ move: chosen, label: wording("play"), card: chosen });
  if (changed($("choices"), [options, advised])) $("choices").replaceChildren(...options.map(optionButton));
  $("table").classList.toggle("my-turn", Boolean(turn) && !sending);
  $("table").classList.toggle("deciding", Boolean(turn) && !picking);
}

function optionButton({ move, label, card }) {
  const button = html("button", { class: card || move === advised ? "primary" : "" }, written(label));
  if (move === card) button.setAttribute("aria-label", wording("play-card", { card: cardName(card) }));
  button.onclick = () => commit(move);
  return button;
}
