"""What a device will promise to play. The host only keeps the queue, so none of this is taken on its word."""

from collections.abc import Sequence

from p2p.room import standing_in
from p2p.room.evening import Evening, Person
from p2p.room.progress import Progress
from p2p.room.saved_room import SavedRoom
from p2p.table.charter import Charter, Opening
from p2p.text import namesakes


def next_table(evening: Evening) -> Evening:
    """The room as the charter that has been called describes it."""
    return standing_in.reseated(evening) if evening.stand_in else evening


def as_agreed(kept: SavedRoom, table: Evening) -> bool:
    """The rules and hints are those that its people agreed to, and so is any score to start from."""
    if kept.agreed is None or table.terms != kept.agreed[0]:
        return False
    return table.playing is not None or table.opening in (Opening(), Opening(kept.agreed[1]))


def own_people(kept: SavedRoom, table: Evening) -> bool:
    """Each seat given to this device is for someone whom it brought, under their name, once."""
    people = [person for person in table.seated if person.device == kept.key]
    return kept.hosting or (
        len({person.tag for person in people}) == len(people) and all(_brought(kept, p) for p in people)
    )


def carries_on(old: Progress, table: Evening, seat: int) -> bool:
    """It takes up that match as it stands, and only `seat` and those of leavers have changed hands."""
    was = old.charter.text
    same = [
        (person.name, person.kind, person.device) == (before.name, before.kind, was.devices[before.device])
        or number == seat
        or (number in old.dropped and person.kind == "bot")
        for number, (person, before) in enumerate(zip(table.seated, was.seats, strict=True))
    ]
    return all(same) and table.terms == was.terms and old.stands_at(table.opening)


def was_promised(kept: SavedRoom, evening: Evening, charter: Charter) -> bool:
    """And is still the table on show, under the rules last agreed to. A promise taken back stays on disk."""
    if charter.data != kept.promised or not as_agreed(kept, evening):
        return False
    return evening.charter(charter.text.nonce).data == charter.data


def still_holds(kept: SavedRoom, charter: Charter, matches: Sequence[Progress]) -> bool:
    """A promise to take over a match lapses once that match has gone on, so it cannot undo any play."""
    continues = charter.opening.continues
    if played := [old for old in matches if not old.watched and (old.live or old.charter.id == continues)]:
        return all(old.stands_at(charter.opening) for old in played)
    return all(Charter.read(data).id != continues for data in kept.past)


def is_spare(old: Progress, seat: int) -> bool:
    """Nobody would be put out of it."""
    return seat in old.dropped or old.charter.text.seats[seat].kind != "human"


def _brought(kept: SavedRoom, person: Person) -> bool:
    return any(
        (own.tag, own.kind) == (person.tag, person.kind) and person.name in namesakes(own.name)
        for own in kept.own
    )
