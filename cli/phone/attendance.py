"""When a phone that came by the room's link has been silent long enough to count as away.

A locked phone and one that has gone home look the same, so the limit depends on who is kept waiting.
Being away costs no seat until a match is to start.
"""

import asyncio

from cli.phone.guest_list import GuestList
from p2p.room.room import Room

# Seconds.
IN_A_SEAT = 60.0
IN_A_POCKET = 30 * 60.0  # in the queue or watching, where a host is there to call their name
UNATTENDED = 10.0  # outside a match, where the next one would start by itself
LOOK_EVERY = 0.5


async def take_attendance(guests: GuestList, room: Room, attended: bool, drop_after: float | None) -> None:
    """Mark phones as away or back, and in a script's room give a bot the turn of one that is long gone.

    It looks at intervals, since what it watches for is silence.
    """
    while True:
        await asyncio.sleep(LOOK_EVERY)
        guests.follow_matches()
        present, state = {own.tag: own.here for own in room.member.saved.party}, room.state
        for guest in list(guests.guests.values()):
            if not guest.link.walked_in or guest.number not in present:
                continue
            person = room.person(guest.number)
            if person and person.id in state.places and (attended or state.in_play(person.id)):
                limit = IN_A_SEAT
            else:
                limit = IN_A_POCKET if attended else UNATTENDED
            if present[guest.number] and guest.away_for > limit:
                room.mark(guest.number, here=False)
            elif not present[guest.number] and guest.connected:
                room.mark(guest.number, here=True)
            timeout = IN_A_SEAT if drop_after is None else drop_after
            if not attended and guest.to_move and guest.away_for > timeout:
                guests.give_to_bot(guest)
