"""`--json`: a match as one object a line. A script wants events, not pictures, so it needs no session."""

from __future__ import annotations

import json
from collections.abc import Mapping

from p2p.device.events import BotReplaced, Event, Waiting
from p2p.device.match import Match
from p2p.table import events


def emit(event: str, **fields: object) -> None:
    print(json.dumps({"event": event, **fields}, separators=(",", ":")), flush=True)


def print_events(match: Match, phone_links: Mapping[int, str]) -> None:
    """Print `started`, and from then on each event as it happens."""
    record = str(match.record) if match.record else None
    emit(
        "started",
        table=match.table_id,
        names=match.names,
        mine=list(match.players),
        record=record,
        fingerprint=match.fingerprint,
    )
    for seat, url in phone_links.items():
        emit("phone", seat=seat, url=url)
    so_far: list[Event] = []
    listener = so_far.append
    match.subscribe(lambda event: listener(event))
    if match.resumed:  # an earlier run has printed the rest
        dealt = [event for event in so_far if isinstance(event, events.Dealt)]
        so_far = [*dealt[-1:], *(event for event in so_far if isinstance(event, events.MatchOver))]
    listener = _Printer(match, record).print
    for event in so_far:
        listener(event)


class _Printer:
    def __init__(self, match: Match, record: str | None) -> None:
        self._mine, self._record = set(match.players), record
        self._missing: set[int] = set()

    def print(self, event: Event) -> None:
        match event:
            case events.Committed(deal, state, commitments):
                emit("committed", deal=deal, dealer=state.dealer, commitments=[c.hex() for c in commitments])
            case events.Kicked(deal, _, card):
                emit("kick", deal=deal, card=card)
            case events.Dealt(deal, _, hands):
                for seat in sorted(self._mine & set(hands)):
                    emit("cards", deal=deal, seat=seat, cards=hands[seat])
            case events.Moved(deal, _, seat, move):
                emit("move", deal=deal, seat=seat, move=move)
            case events.DealOver(deal, state, how):
                emit("deal-over", deal=deal, score=state.score, how=how)
            case events.Dropped(_, seats, by):
                self._missing -= set(seats)
                emit("dropped", seats=seats, by=by)
            case events.Returned(_, seats):
                emit("returned", seats=seats)
            case events.MatchOver(winner, score):
                emit("match-over", winner=winner, score=score, record=self._record)
            case events.Said(seat, text):
                emit("said", seat=seat, text=text)
            case Waiting(seats, answering):
                if set(seats) - self._missing:
                    emit("waiting", seats=seats, answering=answering)
                if back := self._missing - set(seats):
                    emit("back", seats=sorted(back))
                self._missing = set(seats)
            case BotReplaced(seat, why):
                emit("bot-replaced", seat=seat, why=why)
