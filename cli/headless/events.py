"""`--json`: a match as one object a line. A script wants events, not pictures, so it needs no session."""

import json
import sys
from collections.abc import Mapping, Sequence
from functools import partial

from cli.words.absence import MAY_BE_OVER, seed_lost
from p2p.device.events import BotReplaced, Event, Waiting
from p2p.device.match import Match
from p2p.table import events


def emit(event: str, **fields: object) -> None:
    """Print one event as a line of JSON."""
    print(json.dumps({"event": event, **fields}, separators=(",", ":")), flush=True)


def print_events(match: Match, phone_links: Mapping[int, str], at: int = 1) -> None:
    """Print `started`, and from then on each event as it happens. `at` is the table's number in the room."""
    printer, so_far = _Printer(match, phone_links, at), list[Event]()
    listener = so_far.append
    match.subscribe(lambda event: listener(event))
    listener = printer.print
    printer.start(_latest(so_far) if match.resumed else so_far)


def _latest(so_far: Sequence[Event]) -> list[Event]:
    """The last hands dealt and any result, which is all that is printed again after a restart."""
    dealt = [event for event in so_far if isinstance(event, events.Dealt)]
    return [*dealt[-1:], *(event for event in so_far if isinstance(event, events.MatchOver))]


def _phone_seats(match: Match) -> set[int]:
    """The seats whose cards are a phone guest's secret, even while a bot plays them for that guest."""
    return {number for number, seat in enumerate(match.seats) if seat.kind == "phone"}


class _Printer:
    """A listener that prints a match's events as JSON."""

    def __init__(self, match: Match, phone_links: Mapping[int, str], at: int) -> None:
        self._match, self._phone_links = match, phone_links
        self._emit, self._record = partial(emit, at=at), str(match.record) if match.record else None
        self._missing: set[int] = set()

    def start(self, so_far: Sequence[Event]) -> None:
        """Print `started`, each phone's link, and then these events."""
        match, emit = self._match, self._emit
        emit(
            "started",
            table=match.table_id,
            names=match.names,
            mine=list(match.players),
            record=self._record,
            fingerprint=match.fingerprint,
        )
        for seat, url in self._phone_links.items():
            emit("phone", seat=seat, url=url)
        for event in so_far:
            self.print(event)

    def print(self, event: Event) -> None:
        emit = self._emit
        match event:
            case events.Committed(deal, state, commitments):
                emit("committed", deal=deal, dealer=state.dealer, commitments=[c.hex() for c in commitments])
            case events.Kicked(deal, _, card):
                emit("kick", deal=deal, card=card)
            case events.Shown(deal, _, card):
                emit("shown", deal=deal, card=card)
            case events.Dealt(deal, _, hands, hidden):
                for seat in sorted(self._match.players.keys() & set(hands) - _phone_seats(self._match)):
                    laid = {"hidden": hidden[seat]} if seat in hidden else {}
                    emit("cards", deal=deal, seat=seat, cards=hands[seat], **laid)
            case events.Moved(deal, _, seat, move):
                emit("move", deal=deal, seat=seat, move=move)
            case events.DealOver(deal, state, how):
                emit("deal-over", deal=deal, score=state.score, how=how)
            case events.Dropped(_, seats, by):
                self._missing -= set(seats)
                emit("dropped", seats=seats, by=by)
            case events.Returned(_, seats):
                emit("returned", seats=seats)
            case events.Left(seats=seats) | events.WalkedOut(seats):
                emit("left", seats=seats)
            case events.Seated(_, seat, name):
                emit("seated", seat=seat, name=name)
            case events.Reached(seats):
                emit("reached", seats=seats)
            case events.Rejoined(deal, score, so_far):
                self._missing = set()
                emit("rejoined", deal=deal, score=score)
                self.start(_latest(so_far))
            case events.SeedLost(deal):
                print(seed_lost(deal), file=sys.stderr, flush=True)
            case events.MatchOver(winner, score):
                emit("match-over", winner=winner, score=score, record=self._record)
            case events.Said(seat, text):
                emit("said", seat=seat, text=text)
            case Waiting(seats, answering):
                if set(seats) - self._missing:
                    doubts = {"cut_off": event.cut_off, "may_be_over": event.may_be_over}
                    emit("waiting", seats=seats, answering=answering, **doubts)
                    if event.may_be_over:
                        print(MAY_BE_OVER, file=sys.stderr, flush=True)
                if back := self._missing - set(seats):
                    emit("back", seats=sorted(back))
                self._missing = set(seats)
            case BotReplaced(seat, why):
                emit("bot-replaced", seat=seat, why=why)
