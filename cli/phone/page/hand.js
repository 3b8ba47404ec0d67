// The guest's cards, and the question that is put to them. The laptop says which answers are legal.

import { aloud, cardName, drawCard, written } from "./cards.js";
import { $, html } from "./dom.js";

const ONE_ROW = 7; // more than this would be too narrow for a thumb

export class Hand {
  /** `onMove` returns whether the move could be sent. */
  constructor(onMove) {
    Object.assign(this, { onMove, buttons: new Map(), turn: null, chosen: null });
  }

  show(cards, turn) {
    if (turn?.id !== this.turn?.id) this.chosen = null;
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
    this.mark();
  }

  /** Raise a card or light a call, so that one more tap makes the move. */
  choose(move) {
    this.chosen = move;
    this.mark();
  }

  cardButton(card) {
    const button = html("button", { "data-card": card }, drawCard(card));
    button.onclick = () => {
      if (!this.turn) say("It is not your turn yet.");
      else if (!this.turn.legal.includes(card)) this.onMove(this.turn.id, card); // to hear why not
      else if (this.chosen === card) this.commit(card);
      else this.choose(card);
    };
    return button;
  }

  optionButton({ move, label }) {
    const button = html("button", { class: this.chosen === move ? "primary" : "" }, written(label));
    button.onclick = () => this.commit(move);
    return button;
  }

  commit(move) {
    if (!this.onMove(this.turn.id, move)) return;
    [this.answered, this.turn] = [this.turn, null];
    this.mark();
  }

  /** The laptop has refused the answer to this question, so it is still open. */
  reopen(id) {
    if (!this.turn && id && this.answered?.id === id) this.turn = this.answered;
    this.choose(null);
  }

  mark() {
    const { turn, chosen } = this;
    const playing = Boolean(turn) && turn.legal.length > turn.options.length;
    for (const [card, button] of this.buttons) {
      const legal = playing && turn.legal.includes(card);
      button.className = playing ? (legal ? "legal" : "barred") : "";
      button.setAttribute("aria-pressed", card === chosen);
      button.setAttribute("aria-label", cardName(card) + (playing && !legal ? ", cannot be played" : ""));
    }
    const choices = turn?.options.map((option) => this.optionButton(option)) ?? [];
    if (playing && this.buttons.has(chosen)) {
      choices.push(html("button", { class: "primary", "aria-label": `Play the ${cardName(chosen)}` }, "Play"));
      choices.at(-1).onclick = () => this.commit(chosen);
    }
    $("choices").replaceChildren(...choices);
    $("table").classList.toggle("my-turn", Boolean(turn));
    $("table").classList.toggle("deciding", Boolean(turn) && !playing);
  }
}

/** Put a sentence above the hand, and have it read out. */
export function say(sentence, tone = "") {
  $("words").replaceChildren(written(sentence));
  $("words").className = tone;
  announce(sentence);
}

export function announce(sentence) {
  $("spoken").append(html("p", {}, aloud(sentence)));
  if ($("spoken").children.length > 20) $("spoken").firstChild.remove();
}
