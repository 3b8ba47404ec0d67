"""Taking a bot's or a leaver's seat in a match under way.

Someone asks, and every device that is still playing must agree. Each then holds back the next deal, and the
match goes on under a fresh charter that carries the score.
"""

from msgspec.structs import replace

from p2p.engine.cards import SEATS
from p2p.room import seating
from p2p.room.evening import Evening, Series, StandIn


def on_offer(evening: Evening) -> list[int]:
    """The seats that may be asked for, leavers' first."""
    if not evening.playing:
        return []
    bots = [seat for seat in SEATS if evening.seated[seat].kind == "bot"]
    return list(dict.fromkeys([*evening.dropped, *_lost_phones(evening), *bots]))


def voters(evening: Evening) -> set[bytes]:
    return {person.device for seat, person in enumerate(evening.seated) if seat not in evening.dropped}


def ask(evening: Evening, name: str, seat: int) -> Evening:
    return evening if evening.stand_in else review(evening.but(stand_in=StandIn(name, seat)))


def answer(evening: Evening, device: bytes, yes: bool) -> Evening:
    """Whoever asked may take it back, with a no."""
    request = evening.stand_in
    if request is None or device not in {*voters(evening), evening.person(request.name).device}:
        return evening
    if not yes:
        return evening.but(stand_in=None)
    agreed = tuple(sorted({*request.agreed, device} & voters(evening)))
    return evening.but(stand_in=replace(request, agreed=agreed))


def review(evening: Evening) -> Evening:
    """A request lapses if its maker goes, or the seat's player comes back."""
    request = evening.stand_in
    if request and (request.name not in evening.onlookers or request.seat not in on_offer(evening)):
        return evening.but(stand_in=None)
    return evening


def carried(evening: Evening) -> bool:
    return evening.stand_in is not None and voters(evening) <= set(evening.stand_in.agreed)


def reseated(evening: Evening) -> Evening:
    """The room as it will be. Any other leaver cannot sign, so a bot has that seat."""
    request, games = evening.stand_in, evening.games
    assert request
    for seat in evening.dropped:
        if seat != request.seat:
            evening = seating.call_in_bot(evening, seat)
    evening = seating.put(evening, request.seat, request.name).but(dropped=(), stand_in=None)
    if games:
        a, b, c, d = (person.name for person in evening.seated)
        evening = evening.but(series=Series((a, b, c, d), games, decided=False))
    return evening


def _lost_phones(evening: Evening) -> list[int]:
    """The table never drops a phone, whose laptop is still there."""
    return [seat for seat, person in enumerate(evening.seated) if person.kind == "phone" and not person.here]
