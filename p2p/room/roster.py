"""Who is in the room: arrivals, departures, and people who say that they were here before."""

from collections.abc import Collection, Mapping, Sequence

from p2p.engine.cards import partner
from p2p.net.link import Refused
from p2p.room import seating
from p2p.room.messages import Entrant
from p2p.room.state import MAX_KNOWN, MAX_PEOPLE, Notice, Person, Place, RoomState
from p2p.text import name_key, unique_name

UNSEEN = 2**32 - 1  # the tag of someone whose result has come in before they have


def check_entry(state: RoomState, party: Sequence[Entrant]) -> None:
    """Check that newcomers can come in.

    Raises `Refused` if there is no room for them, or no seat for one who will not wait.
    """
    if state.is_full and any(entrant.kind != "bot" for entrant in party):
        raise Refused("room full")
    hasty = [entrant for entrant in party if entrant.plays and not entrant.waits]
    if len(hasty) > len(state.free):
        raise Refused("full")
    if any(entrant.seat is not None and not _wished_for(state.free, entrant) for entrant in hasty):
        raise Refused("seat taken")


def take_party(state: RoomState, device: bytes, party: Sequence[Entrant]) -> RoomState:
    """Make the room agree with a device's word on who is with it."""
    tags, arrivals = {entrant.tag for entrant in party}, []
    for person in state.on(device):
        if person.tag not in tags:
            state = depart(state, person.id)
    known = {person.tag: person.id for person in state.on(device)}
    for entrant in party:
        before = state.find(known.get(entrant.tag))
        if before and before.visit == entrant.visit:
            if before.presence != "gone":
                presence = "here" if entrant.here else "away"
                wishes = {"once": entrant.once, "level": entrant.level, "partner": entrant.partner}
                state = state.with_person(before.id, presence=presence, **wishes)
        elif entrant.kind == "bot" or not state.is_full or (before and before.id in state.places):
            state, who = _arrive(state, device, entrant, before)
            arrivals.append((who, entrant))
    return _place_arrivals(state, arrivals)


def lose(state: RoomState, device: bytes) -> RoomState:
    """Mark as away the people of a device whose link has gone.

    They keep their seats and places, and a built-in bot never needed the link.
    """
    for person in state.on(device):
        if person.here and not person.level:
            state = state.with_person(person.id, presence="away")
    return state


def depart(state: RoomState, who: int, notice: Notice | None = None) -> RoomState:
    """Mark a person as gone. A seat in play is given up when its match ends."""
    person = state.person(who)
    if person.presence == "gone":
        return state
    state = state if state.in_play(who) else seating.unplace(state, who)
    return state.with_person(who, presence="gone", notice=notice, claims=None)


def answer_claim(state: RoomState, who: int, yes: bool) -> RoomState:
    """Settle a newcomer's claim to have been here before.

    With a yes, the newcomer has the earlier person's name, tally and place.
    """
    new = state.find(who)
    if not new or not (old := state.find(new.claims)):
        return state
    if not yes:
        return state.with_person(who, claims=None)
    plays = who in state.queue or who in state.places
    if old.id not in state.places and (place := state.places.get(who)) and not state.in_play(who):
        state = seating.put(state, place, old.id)
    state = depart(state, who, "replaced").with_person(who, device=old.device, tag=old.tag, visit=old.visit)
    identity = {"device": new.device, "tag": new.tag, "visit": new.visit, "kind": new.kind, "once": new.once}
    notice = old.notice if old.notice == "seat lost" else None
    state = state.with_person(old.id, presence=new.presence, notice=notice, former=old.device, **identity)
    return seating.join_queue(state, old.id) if plays and old.id not in state.places else state


def credit(state: RoomState, name: str, won: bool, device: bytes | None = None) -> RoomState:
    """Add a match to a line of the tally. Someone unknown played it on `device`, under another host."""
    if (person := state.named(name)) is None:
        person = Person(state.next_id, name, "human", device, UNSEEN, presence="gone")
        state = state.but(people=(*state.people, person), next_id=person.id + 1)
    return state.with_person(person.id, played=person.played + 1, won=person.won + won)


def forget_the_gone(state: RoomState, parties: Mapping[bytes | None, Collection[int]]) -> RoomState:
    """Drop whoever has no line of the tally and nothing to be told, and then the least known, past the limit.

    `parties` has the tags that each device may still speak for.
    """
    gone = [p for p in state.people if p.presence == "gone" and p.id not in state.places]
    if not gone:
        return state
    in_a_match = {name_key(name) for fixture in state.fixtures for name in fixture.charter.names}
    needless = [p for p in gone if not p.played and p.tag not in parties.get(p.device, ())]
    dropped = {p.id for p in needless if p.kind == "bot" or name_key(p.name) not in in_a_match}
    excess = sum(p.id not in state.places and p.id not in dropped for p in state.people) - MAX_KNOWN
    rest = sorted((p for p in gone if p.id not in dropped), key=lambda p: p.played)
    dropped.update(p.id for p in rest[: max(0, excess)])
    if not dropped:
        return state
    kept = (p.but(claims=None) if p.claims in dropped else p for p in state.people if p.id not in dropped)
    return state.but(people=tuple(kept))


def _arrive(
    state: RoomState, device: bytes, entrant: Entrant, before: Person | None
) -> tuple[RoomState, int]:
    """Let an entrant in, with no place yet, and return the room and their id.

    Someone who walked out and comes back has lost their place, but not a seat that is still in play.
    """
    if before:
        state = depart(state, before.id)
    if entrant.kind != "bot" and len(state.crowd) >= MAX_PEOPLE:
        absent = [p for p in state.crowd if not p.here and p.id not in state.places]
        for person in sorted(absent, key=lambda p: p.id in state.queue)[:1]:
            state = depart(state, person.id, "place lost")
    credited = None if before or entrant.kind == "bot" else state.named(entrant.name)
    if credited and (credited.device, credited.tag) == (device, UNSEEN):
        state, before = state.with_person(credited.id, tag=entrant.tag, kind=entrant.kind), credited
    if not before:
        others = (p.name for p in state.people if p.kind != "bot" and entrant.kind != "bot")
        claimed = state.find(entrant.claims)
        claims = claimed.id if claimed and "bot" not in (claimed.kind, entrant.kind) else None
        name = unique_name(entrant.name, others)
        before = Person(
            state.next_id, name, entrant.kind, device, entrant.tag, 0, entrant.level, claims=claims
        )
        state = state.but(people=(*state.people, before), next_id=before.id + 1)
    changes = {"presence": "here" if entrant.here else "away", "visit": entrant.visit, "once": entrant.once}
    notice = before.notice if before.notice == "place lost" else None
    return state.with_person(before.id, notice=notice, partner=entrant.partner, **changes), before.id


def _place_arrivals(state: RoomState, arrivals: list[tuple[int, Entrant]]) -> RoomState:
    """Seat or queue those who have just come to play.

    People who came together sit as partners, if they can and have not asked for seats.
    """
    seeking = [(who, entrant) for who, entrant in arrivals if entrant.plays and who not in state.places]
    last: Place | None = None
    for number, (who, entrant) in enumerate(seeking, start=1):
        # Someone who will wait opens no further table: the queue does, once it holds four.
        opens = not entrant.waits or entrant.at is not None
        free = [place for place in state.free if opens or place.at == 1 or not state.table(place.at).empty]
        beside = [place for place in free if last and place == (last.at, partner(last.seat))]
        paired = [
            place for place in free if number < len(seeking) and (place.at, partner(place.seat)) in free
        ]
        last = next(iter(_wished_for(free, entrant) or beside or paired or free), None)
        state = seating.put(state, last, who) if last else seating.join_queue(state, who)
    for who, entrant in arrivals:
        if entrant.kind == "bot" and who not in state.places:
            state = depart(state, who)
    return state


def _wished_for(free: list[Place], entrant: Entrant) -> list[Place]:
    """Those of the free places that the entrant has asked for."""
    return [place for place in free if place.seat == entrant.seat and entrant.at in (None, place.at)]
