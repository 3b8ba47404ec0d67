"""What a device may ask of the room, and for whom."""

from p2p.room import messages, seating, standing_in
from p2p.room.evening import Evening, Person
from p2p.text import namesakes


def grant(evening: Evening, device: bytes, request: messages.Request) -> Evening:
    """A guest speaks for its own people, and the host for all who play. Raises `Refused` to an `Enter`."""
    match request:
        case messages.Enter():
            return _enter(evening, device, request)
        case messages.Answer(name, seat, yes):
            asked = evening.stand_in
            meant = asked is not None and (asked.name, asked.seat) == (name, seat)
            return standing_in.answer(evening, device, yes) if meant else evening
        case messages.Sit(name, seat) if speaks_for(evening, device, name):
            return seating.sit(evening, name, seat)
        case messages.Queue(name) if speaks_for(evening, device, name):
            return seating.join_queue(evening, name)
        case messages.Watch(name) if speaks_for(evening, device, name):
            return seating.look_on(evening, name)
        case messages.Leave(name) if speaks_for(evening, device, name, even_onlookers=True):
            return seating.depart(evening, name)
        case messages.AskSeat(name, seat) if speaks_for(evening, device, name):
            return standing_in.ask(evening, name, seat)
    return evening


def speaks_for(evening: Evening, device: bytes, name: str, even_onlookers: bool = False) -> bool:
    """Nobody who came only to watch is given a seat unasked."""
    as_host = device == evening.hosts_key and (even_onlookers or name in (*evening.seats, *evening.queue))
    return any(person.name == name and (as_host or person.device == device) for person in evening.people)


def lose(evening: Evening, device: bytes) -> Evening:
    """Its link has gone. Its people keep their places for now, and a mere onlooker has none to keep."""
    for person in evening.on(device):
        evening = seating.amend(evening, person.name, here=False)
        if person.name not in (*evening.seats, *evening.queue):
            evening = seating.depart(evening, person.name)
    return evening


def _enter(evening: Evening, device: bytes, request: messages.Enter) -> Evening:
    seeking, wish = [], request.seat
    for entrant in {entrant.tag: entrant for entrant in request.party}.values():
        evening, person = _arrive(evening, device, entrant)
        evening = seating.amend(evening, person.name, here=True, once=request.once)
        if not entrant.plays:
            evening = seating.look_on(evening, person.name)
        elif person.name not in evening.seats and not (request.waits and person.name in evening.queue):
            seeking.append(person.name)
            if wish is None and person.seat in evening.free:
                wish = person.seat
    return seating.seat_party(evening, seeking, wish, request.waits) if seeking else evening


def _arrive(evening: Evening, device: bytes, entrant: messages.Entrant) -> tuple[Evening, Person]:
    """Someone whom the room already knows is not admitted a second time."""
    for known in evening.on(device):
        if known.tag == entrant.tag:
            same = known.kind == entrant.kind and known.name in namesakes(entrant.name)
            if same or (evening.playing and known.name in evening.seats):
                return evening, known
            evening = seating.depart(evening, known.name)
    evening = seating.admit(evening, Person(entrant.name, entrant.kind, device, entrant.tag))
    return evening, evening.people[-1]
