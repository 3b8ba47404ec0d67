"""Before entering a room, a guest reads its rules, and chooses whether to sit, queue or watch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from cli.failure import INTERRUPTED, Failure
from cli.games import describe, differences
from cli.menus.lobby import seating_of
from cli.menus.menu import Button, Entry, Menu, Row, Seating, Text
from cli.session.room_picture import room_picture
from cli.settings import Settings
from cli.words import room as words
from cli.words.phrases import listed, titled
from p2p.device.players import Player
from p2p.engine import Rules
from p2p.room.joining import GuestRoom
from p2p.text import MAX_NAME, clean


@dataclass(frozen=True)
class Party:
    """Those whom a device brings, and what they came for."""

    players: Sequence[Player]
    seat: int | None = None  # for the first of them
    queues: bool = False
    plays: bool = True

    def enter(self, room: GuestRoom) -> None:
        """A person stays for the evening. A script that does not queue has come for one match."""
        stays = room.attended or self.queues or not self.plays
        room.enter(self.players, self.seat, plays=self.plays, waits=stays, once=not stays)


class Doorstep(Menu[None]):
    back_means = "leave"

    def __init__(self, settings: Settings, room: GuestRoom, party: Party) -> None:
        super().__init__(settings)
        self._room, self._party = room, party
        is_back = bool(room.mine) and not room.must_agree
        self._unasked = is_back or not party.plays

    def go_unasked(self) -> bool:
        self._unasked = True
        return True

    async def run(self) -> None:
        if self._unasked:
            self._enter(self._party)
        unsubscribe = self._room.subscribe(lambda: self.changed())
        try:
            await self.outcome
        finally:
            unsubscribe()

    def title(self) -> str:
        return words.title(self._room.evening.host) if self._unasked else "Before you sit down"

    def intro(self) -> list[str]:
        evening = self._room.evening
        rules, *changes = _in_brief(evening.rules)
        return [rules, *(f"- {change}" for change in changes), *words.customs(evening)]

    def seating(self) -> Seating:
        return seating_of(room_picture(self._room, None))

    def rows(self) -> list[Row]:
        evening, party = self._room.evening, self._party
        who = f"as {listed(player.name for player in party.players)}"
        if self._room.mine:
            way_in = Button("Come back in", partial(self._enter, party), f"{who}, by these new rules")
        elif None in evening.seats and not evening.waiting:
            way_in = Button("Sit down", partial(self._enter, party), who)
        else:
            way_in = Button("Queue for a seat", partial(self._enter, party), f"{who}, and watch meanwhile")
        watch = Button("Just watch", partial(self._enter, replace(party, plays=False)), "you can queue later")
        rows: list[Row] = [way_in, watch, Text("Rules", describe(evening.rules), "read them in full")]
        if party.players[0].kind == "human" and not self._room.mine:
            rows.append(Entry("Name", party.players[0].name, self._rename, MAX_NAME))
        return rows

    def board(self) -> list[str]:
        picture = room_picture(self._room, None)
        names = [seat.name and words.tagged(seat.name, seat.tag) for seat in picture.seats]
        lines = [words.side(team, names[team::2]) for team in (0, 1)]
        return [*lines, *filter(None, [words.standing_by(picture.queue, picture.onlookers)])]

    def back(self) -> None:
        raise Failure("You left the table.", INTERRUPTED)

    def _rename(self, typed: str) -> None:
        if name := clean(typed, MAX_NAME):
            first, *others = self._party.players
            self._party = replace(self._party, players=[replace(first, name=name), *others])
            self.remember("name")(name)

    def _enter(self, party: Party) -> None:
        party.enter(self._room)
        self.finish(None)


def _in_brief(rules: Rules) -> list[str]:
    """A heading, and then whatever differs from the default."""
    usual, name = rules.game.presets[0], titled(rules)
    if changes := differences(rules):
        how = ", but with house rules" if rules.preset == usual else f". Unlike the default, {usual.name}"
        return [f"{name}{how}:", *changes]
    return [f"{name}, the default rules:", usual.about]
