"""Comparing all that a phone was sent with the cards that the record shows were still hidden from it."""

import json
import re

from p2p.engine import DECK, OpenDeal, parse_card
from p2p.table.verify import verify

_CARD = re.compile(r"\b[2-9TJQKA][CDHS]\b|(?:10|[2-9JQKA])[♣♦♥♠]")


def _public(state):
    return state.seen | {state.shown}


def _hidden_at_each_turn(deal, seat):
    """The seat's moves in order, each with what the others had yet to play; then what they never played."""
    table, turns = OpenDeal.start(deal.start, deal.deck), []
    for move in deal.moves:
        turns += [(move, _public(table.state))] * (table.state.to_move == seat)
        table = table.after(move)
    theirs = {card for by, card in table.state.plays if by != seat}
    theirs.update(*(hand for by, hand in enumerate(table.hands) if by != seat))
    if table.state.hider != seat:
        theirs.add(table.hidden)
    return [(move, theirs - seen) for move, seen in [*turns, (None, _public(table.state))]]


def early_cards(traffic, record, seat):
    """Other seats' cards that were named before they were played, in every deal that the record opens.

    The table cannot get past a seat's turn without it, so its own moves say how far play had come.
    """
    report, early = verify(record), set()
    turns = {deal.number: _hidden_at_each_turn(deal, seat) for deal in report.deals if deal.deck}
    number, named = 1, set()
    for way, message in traffic:
        number = message.get("table", {}).get("deal", number)
        if number not in turns:
            break
        move, hidden = turns[number][0]
        if way == "heard":
            # A welcome repeats the score sheets of finished deals, which name those deals' cards.
            # So does the last trick, until this deal has one of its own, whose cards were all named before.
            table = message.get("table", {}) | {"lastTrick": None} if number > 1 else message.get("table")
            text = json.dumps(message | {"sheets": None, "table": table}, ensure_ascii=False)
            cards = set(map(parse_card, _CARD.findall(text)))
            named |= cards
            early |= cards & hidden
        elif message["type"] == "move" and message["move"] == move:
            turns[number].pop(0)
    played = {move for move in report.deals[0].state.moves if move in DECK}
    assert 1 in turns and played <= named, "the traffic does not cover a whole deal"
    return early
