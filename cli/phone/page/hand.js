// The guest's cards, and the question that is put to them. The laptop says which answers are legal.

import { cardName, drawCard, written } from "./cards.js";
import { $, changed, html } from "./dom.js";
import { settle } from "./guard.js";
import { UNANSWERED } from "./line.js";
import { recall, remember } from "./memory.js";
import { flash, say } from "./words.js";

const ONE_ROW = 7; // more than this would be too narrow for a thumb
const SLOW = 250; // milliseconds after which a move is said to be on its way
const HOW_TO = "Tap a card to raise it, and again to play it.";

export class Hand {
  /** `send` resolves as `Line.ask` does. */
  constructor(send) {
    Object.assign(this, { send, buttons: new Map(), turn: null, chosen: null, advised: null });
  }

  show(cards, turn) {
    const fresh = turn?.id !== this.turn?.id;
    this.turn = turn;
    // Buttons are kept from one step to the next, so that a screen reader keeps its place.
    for (const [card, button] of this.buttons) {
      if (cards.includes(card)) continue;
      button.remove();
      this.buttons.delete(card);
    }
    cards.forEach((card, index) => {
      if (!this.buttons.has(card)) this.buttons.set(card, this.cardButton(card));
      const [button, there] = [this.buttons.get(card), $("hand").children[index] ?? null];
      if (button !== there) $("hand").insertBefore(button, there);
    });
    $("hand").style.setProperty("--across", cards.length > ONE_ROW ? Math.ceil(cards.length / 2) : ONE_ROW);
    if (fresh) this.chosen = this.advised = null;
    if (fresh && turn) this.ask(turn);
    this.mark();
  }

  ask(turn) {
    const newcomer = turn.legal.length > turn.options.length && !recall("hasPlayed");
    const sentences = [turn.id === this.unanswered && UNANSWERED, "Your turn.", turn.question, newcomer && HOW_TO];
    say(sentences.filter(Boolean).join(" "), newcomer ? "long" : "");
    this.settle();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(30);
  }

  /** A hint marks its move. It raises a card only if the guest has raised none. */
  advise({ turn, move, text }) {
    if (turn !== this.turn?.id) return;
    this.advised = move;
    if (!this.chosen) {
      this.chosen = [...this.buttons.keys()].find((card) => this.moveOf(card) === move) ?? null;
      settle($("hand"));
    }
    say(text, "advice");
    this.mark();
  }

  settle(untilCalm = false) {
    for (const id of ["hand", "choices"]) settle($(id), untilCalm);
  }

  /** What a second tap on a card does: play it, or make the call that names it. */
  moveOf(card) {
    if (this.turn?.legal.includes(card)) return card;
    return this.turn?.options.find((option) => option.card === card)?.move;
  }

  cardButton(card) {
    const button = html("button", { "data-card": card }, drawCard(card));
    button.onclick = () => {
      if (!this.turn) return flash("It is not your turn yet.");
      if (!this.moveOf(card)) return this.commit(card); // to hear why not
      if (this.chosen === card) return this.commit(this.moveOf(card));
      if (!this.sending) this.chosen = card;
      this.mark();
    };
    return button;
  }

  /** The question stays open until the laptop has accepted the answer. */
  async commit(move) {
    if (this.sending) return;
    const { id, legal } = this.turn;
    const slow = setTimeout(() => say("Sending…"), SLOW);
    this.sending = true;
    this.mark();
    const refusal = await this.send({ type: "move", turn: id, move });
    clearTimeout(slow);
    [this.sending, this.unanswered] = [false, refusal === UNANSWERED ? id : null];
    if (!refusal && this.buttons.has(move)) remember("hasPlayed", true);
    if (this.turn?.id === id) {
      this.chosen = null;
      if (refusal) say(refusal, "refusal");
      else this.turn = null;
      if (refusal && legal.includes(move)) this.settle(true); // a warning, which the same tap again would pass
    }
    this.mark();
  }

  mark() {
    const { turn, chosen, advised } = this;
    const picking = [...this.buttons.keys()].some((card) => this.moveOf(card));
    for (const [card, button] of this.buttons) {
      const barred = picking && !this.moveOf(card);
      button.classList.toggle("legal", picking && !barred);
      button.classList.toggle("barred", barred);
      button.classList.toggle("advised", this.moveOf(card) === advised);
      button.setAttribute("aria-pressed", card === chosen);
      button.setAttribute("aria-label", cardName(card) + (barred ? ", cannot be played" : ""));
    }
    const options = turn?.options.filter(({ card }) => !card || card === chosen) ?? [];
    if (turn?.legal.includes(chosen)) options.push({ move: chosen, label: "Play", card: chosen });
    if (changed($("choices"), [options, advised])) {
      $("choices").replaceChildren(...options.map((option) => this.optionButton(option)));
    }
    $("table").classList.toggle("my-turn", Boolean(turn) && !this.sending);
    $("table").classList.toggle("deciding", Boolean(turn) && !picking);
  }

  optionButton({ move, label, card }) {
    const button = html("button", { class: card || move === this.advised ? "primary" : "" }, written(label));
    if (move === card) button.setAttribute("aria-label", `Play the ${cardName(card)}`);
    button.onclick = () => this.commit(move);
    return button;
  }
}
