"""When a phone that came by the room's link has been silent long enough for the room to go on without it.

A locked phone and one that has gone home look the same, so the limit depends on who is kept waiting.
"""

import asyncio

from cli.phone.guest_list import GuestList
from p2p.room.hosting import HostRoom

# Seconds.
IN_A_SEAT = 60.0
IN_A_POCKET = 30 * 60.0  # in the queue or watching, where a host is there to call their name
UNATTENDED = 10.0  # outside a match, where the next one would start by itself
LOOK_EVERY = 0.5


async def take_attendance(
    guests: GuestList, room: HostRoom, attended: bool, drop_after: float | None
) -> None:
    while True:
        await asyncio.sleep(LOOK_EVERY)
        present = {person.name: person.here for person in room.mine}
        for guest in list(guests.guests.values()):
            if not guest.link.walked_in or guest.name not in present:
                continue
            seated = guest.name in room.evening.seats
            if seated and (attended or room.evening.playing):
                limit = IN_A_SEAT
            else:
                limit = IN_A_POCKET if attended else UNATTENDED
            if present[guest.name] and guest.away_for > limit:
                room.mark(guest.name, here=False)
            elif not present[guest.name] and guest.connected:
                room.mark(guest.name, here=True)
            patience = IN_A_SEAT if drop_after is None else drop_after
            if not attended and guest.to_move and guest.away_for > patience:
                guests.give_to_bot(guest)
