"""The step with which each deal began while a drop kept somebody away."""

from dataclasses import dataclass
from typing import Annotated

import msgspec

from p2p.deck.group import Invalid
from p2p.i18n import _
from p2p.table.charter import Charter
from p2p.table.lineup import DeviceNumber
from p2p.table.secrets import LocalKeys
from p2p.table.signing import Count, Signed, open_signed
from p2p.table.steps import Step
from p2p.wire import Bytes32, Message


class Return(Message, frozen=True, tag="return"):
    """The body of a `ReturnNote`: the drop that it would undo."""

    dropped_at: Bytes32


class ReturnNote(Message, frozen=True):
    """A dropped device's request for its seats. It names the drop, so it cannot be used twice."""

    match: Bytes32
    author: DeviceNumber
    serial: tuple[Count, Count]
    body: Return


class SignedReturn(Signed[ReturnNote], frozen=True, tag=3):
    """A `ReturnNote` with its author's signature."""

    label, content = b"fourhand/1/note", ReturnNote


@dataclass
class RollCall(Step[tuple[SignedReturn, ...]]):
    """The step at which dropped devices came back.

    Each device passes on the requests that it has heard. Nobody makes one now: a return is a sequel.
    """

    charter: Charter
    dropped_at: dict[int, bytes]
    body = Annotated[tuple[SignedReturn, ...], msgspec.Meta(max_length=3)]
    offence = _("forged a request for a seat back")

    def write(self, context: bytes, me: LocalKeys) -> tuple[SignedReturn, ...]:
        return ()

    def check(self, context: bytes, author: int, body: tuple[SignedReturn, ...]) -> None:
        for signed in body:
            note = open_signed(signed, self.charter.id, self.charter.devices)
            if note.body.dropped_at != self.dropped_at.get(note.author):
                raise Invalid(_("it is not for the latest drop"))
