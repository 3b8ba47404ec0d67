"""The host's room. With no network it is the room of one computer: a hot-seat, or a laptop and its phones."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from random import SystemRandom

from p2p.device.players import Player
from p2p.engine import Rules
from p2p.net.code import Code
from p2p.net.network import Network
from p2p.net.pairing import Gate
from p2p.room import seating, turns
from p2p.room.evening import Evening, Format
from p2p.room.host_loop import HostLoop
from p2p.room.saved_room import RoomFile, SavedRoom
from p2p.table.charter import Opening, Terms
from p2p.table.secrets import Secrets
from p2p.text import clean_name


class HostRoom(HostLoop):
    """What a host may do that a guest may not. Here `sit`, `queue` and `watch` take any player's name."""

    @classmethod
    def open(
        cls,
        rules: Rules,
        players: Sequence[Player],
        network: Network | None,
        *,
        name: str | None = None,
        format: Format | None = None,
        score: tuple[int, int] = (0, 0),
        hints: bool = False,
        attended: bool = True,
        port: int | None = None,
        needs_code: bool = True,
        copy: Path | None = None,
    ) -> HostRoom:
        """`players` fill the seats in order. Unless it is `attended`, it starts whenever the table is full.

        Raises `CannotListen` or `CannotStore`.
        """
        secrets, seated = Secrets(), [player for player in players if player.kind != "open"]
        first = min(seated, key=lambda player: player.kind != "human", default=Player("human", "Host"))
        terms, host = Terms.of(rules, hints), clean_name(name or first.name)
        evening = Evening(host, secrets.public_key, terms, format or Format(), Opening(score))
        code = Code.new().digits if network and needs_code else None
        file = RoomFile(SavedRoom(secrets.identity, evening, network is not None, port or 0, code))
        try:
            room = cls(file, network or Network(), attended, insist=port is not None)
        except BaseException:
            file.close(keep=False)
            raise
        room._own.matches.copy = copy
        for seat, player in enumerate(players):
            if player.kind != "open":
                room.enter([player], seat)
        return room

    @property
    def networked(self) -> bool:
        return self._own.kept.networked

    @property
    def port(self) -> int:
        return self._own.kept.port

    @property
    def code(self) -> Code | None:
        return self._reception.gate.code

    @property
    def code_spent(self) -> bool:
        return self._reception.gate.spent

    @property
    def links(self) -> list[str]:
        """One for each address worth trying, the likeliest first."""
        return self._station.links(self.code) if self._station else []

    @property
    def has_guests(self) -> bool:
        """Someone is here who is not at this keyboard."""
        people = [person for person in self.evening.people if person.here]
        return any(person.device != self._own.key or person.kind == "phone" for person in people)

    def new_code(self) -> None:
        code = Code.new()
        self._own.kept.code = code.digits
        self._reception.gate = Gate(code, on_spent=lambda: self._stir(redraw=True))
        self._stir(redraw=True)

    def admit(self, player: Player, plays: bool = True) -> str:
        """Bring in one more person, such as a phone, and return the name that they have here.

        If they play, they sit or queue. Raises `Refused` if the room is full.
        """
        self.enter([player], plays=plays, waits=True)
        return self.mine[-1].name

    def mark(self, name: str, here: bool) -> None:
        """Say that one of this device's people has gone quiet or is back. Someone away is not waited for."""
        if any(person.name == name for person in self.mine):
            self._change(seating.amend(self.evening, name, here=here))

    def remove(self, name: str) -> None:
        """A guest goes with all its people. If it is here, so does the code that it knows."""
        evening = self.evening
        person = next((person for person in evening.people if person.name == name), None)
        if person is None or person.device == self._own.key:
            self.leave(name)
        elif not (evening.playing and any(p.device == person.device for p in evening.seated)):
            self._reception.dismiss(person.device)
            for other in evening.on(person.device):
                self.leave(other.name)
            if self.code and person.here:
                self.new_code()

    def swap(self, one: int, other: int) -> None:
        self._change(seating.swap(self.evening, one, other))

    def draw_for_partners(self) -> None:
        self._change(seating.draw_for_partners(self.evening, SystemRandom()))

    def set_rules(self, rules: Rules, hints: bool) -> None:
        """Between matches. Another game starts its own series, and from nothing."""
        evening = self.evening
        if not evening.playing:
            if rules.game is not evening.rules.game:
                evening = evening.but(series=None, opening=Opening())
            if max(evening.opening.score) >= rules.target:
                evening = evening.but(opening=Opening())
            self._change(evening.but(terms=Terms.of(rules, hints)))

    def set_format(self, format: Format) -> None:
        changed = format.best_of != self.evening.format.best_of
        self._change(self.evening.but(format=format, series=None if changed else self.evening.series))

    def start(self, bot: str) -> None:
        """Call the next match. Whoever is waiting has any seat that is free, and then bots of this level."""
        if self.evening.playing:
            return
        evening = self.evening
        for seat in evening.free:
            evening = seating.release(evening, seat)
        self._change(seating.serve_queue(evening))
        for seat in self.evening.free:
            self.enter([Player("bot", f"Bot {seat}", bot)], seat)
        self._call.asked = True
        self._change(self.evening)

    def hold_on(self) -> None:
        """Take back a `start` that is still waiting for someone to be ready."""
        self._call.asked = False
        self._change(self.evening)

    def call_off(self) -> None:
        """Give up on a match that the host is not playing in, when its players have all gone."""
        if self.evening.playing and not self.my_seats:
            self._change(turns.clear_table(self.evening))
