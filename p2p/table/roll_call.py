"""The step by which a dropped device takes its seats back."""

from dataclasses import dataclass
from typing import Annotated

import msgspec

from p2p.deck.group import Invalid
from p2p.table.charter import Charter
from p2p.table.messages import Return, SignedNote
from p2p.table.secrets import Me
from p2p.table.steps import Step


@dataclass
class RollCall(Step[tuple[SignedNote, ...]]):
    """Between deals, while someone is away, each device passes on any requests for seats back."""

    charter: Charter
    away: dict[int, bytes]
    body = Annotated[tuple[SignedNote, ...], msgspec.Meta(max_length=3)]
    offence = "forged a request for a seat back"

    def write(self, context: bytes, me: Me) -> tuple[SignedNote, ...]:
        return tuple(request for request in me.returns.values() if self._is_current(request))

    def check(self, context: bytes, author: int, body: tuple[SignedNote, ...]) -> None:
        if not all(map(self._is_current, body)):
            raise Invalid("it is not for the latest drop")

    def _is_current(self, request: SignedNote) -> bool:
        note = request.open(self.charter)
        return isinstance(note.body, Return) and note.body.dropped_at == self.away.get(note.author)
