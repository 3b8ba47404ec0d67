"""Comparing all that a phone was sent with the cards that the record shows were still hidden from it."""

import json
import re

from p2p.engine import DECK, OpenDeal, parse_card
from p2p.table.verify import verify

_CARD = re.compile(r"\b[2-9TJQKA][CDHS]\b|(?:10|[2-9JQKA])[♣♦♥♠]")


def cards_in(text):
    return set(map(parse_card, _CARD.findall(text)))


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
            cards = cards_in(text)
            named |= cards
            early |= cards & hidden
        elif message["type"] == "move" and message["move"] == move:
            turns[number].pop(0)
    played = {move for move in report.deals[0].state.moves if move in DECK}
    assert 1 in turns and played <= named, "the traffic does not cover a whole deal"
    return early


def cards_an_onlooker_heard_early(traffic, record):
    """Of a first deal of Court Piece, in which the number of cards held says how far play has come."""
    report = verify(record)
    deal, watching, named, early = report.deals[0], False, set(), set()
    played = [card for _, card in deal.state.plays]
    for message in (message for way, message in traffic if way == "heard"):
        if message["type"] == "welcome":
            watching, so_far = message["id"] == report.charter.fingerprint and not message["plays"], 0
        if watching:
            held = sum(place["held"] for place in message.get("table", {}).get("places", ()))
            if message.get("table", {}).get("trump"):
                so_far = len(DECK) - held if held > 20 or so_far else 0  # five cards each at first
            cards = set(map(parse_card, _CARD.findall(json.dumps(message, ensure_ascii=False))))
            named |= cards
            early |= cards - set(played[:so_far])
    assert set(played) <= named, "the traffic does not cover a whole deal"
    return early
