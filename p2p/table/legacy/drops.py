"""A drop: the ballots by which a table of version 1 or 2 went on without some of its devices."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

import msgspec

from p2p.i18n import _
from p2p.table.charter import Charter
from p2p.table.lineup import DeviceNumber, Devices, Lineup
from p2p.table.signing import Count, Signed, next_head, open_signed
from p2p.wire import Bytes32, Malformed, Message, pack


class Proposal(Message, frozen=True):
    """A motion to go on from `head` without the `absent` devices."""

    step: Count
    head: Bytes32
    absent: Devices
    redeal: bool
    round: Annotated[int, msgspec.Meta(ge=0, lt=256)]

    @property
    def id(self) -> bytes:
        """The head just after the drop."""
        return next_head(b"drop", self.head, pack(self))


class Ballot(Message, frozen=True):
    """One device's vote on a proposal."""

    match: Bytes32
    author: DeviceNumber
    proposal: Proposal
    yes: bool


class SignedBallot(Signed[Ballot], frozen=True, tag=2):
    """A `Ballot` with its author's signature."""

    label, content = b"fourhand/1/ballot", Ballot


class Drop(Message, frozen=True, tag=4):
    """A yes from every remaining device, in device order."""

    ballots: Annotated[tuple[SignedBallot, ...], msgspec.Meta(min_length=1, max_length=3)]

    @property
    def change(self) -> Proposal:
        """What it claims to have carried, unchecked."""
        return self.ballots[0].peek().proposal

    def applied_to(self, lineup: Lineup, charter: Charter) -> Lineup:
        """The lineup after this drop. Raises `Malformed` unless it carried."""
        ballots = [open_signed(signed, charter.id, charter.devices) for signed in self.ballots]
        absent = tuple(device for device in lineup.present if device in self.change.absent)
        voters = tuple(device for device in lineup.present if device not in absent)
        if absent != self.change.absent or not absent or not voters:
            raise Malformed(_("it does not fit the log"))
        if [(b.author, b.proposal, b.yes) for b in ballots] != [(d, self.change, True) for d in voters]:
            raise Malformed(_("not every remaining device voted for it"))
        return replace(lineup, present=voters)
