"""Which way a device goes when it meets another game of its table.

Theory of operation
-------------------
Up to any drop a table has one log, the *trunk*, because every step has fixed authors and nobody signs two
entries for one place. A drop is the only way to branch off it. Nobody can prove that the dropped had really
gone, so when the network splits, each side may branch, or may just wait on the trunk.

When two sides meet, each device copies the other's log and checks it (`other_games.py`), reads off who has
signed what since they parted (`parting.py`), and asks `course` below what to do. The answer rests on
signatures alone. So both sides reach matching answers with no negotiation, and no claim in a heartbeat can
sway them. A side that waited needs no counting: it is whoever has not signed the drop.

Three things keep a merge from being bent:

1. A game draws others only if half the table stands behind it. One device of three or four cannot make one.
2. It draws nobody once one of its signers has signed on the other side, so a drop cannot be backdated.
3. A half never gives way to the other half. They can only both go back, which takes everyone's consent and
   happens once (`consents.py`). That much a leaver can still buy, by claiming to have gone on.

Leaving a game loses nothing that was signed on the trunk, and a game that its signers have all left is
over for good. What a device signed stays in its journal, so at a place that it has been before it sends the
same entry (`journal.py`).
"""

from dataclasses import dataclass
from typing import Literal

from p2p.table.parting import Game, Parting

Course = Literal[
    "follow",  # take up their game without asking: this device has not played on in any other
    "stop watching",  # give up, without asking, a game that it only watched. Nothing that it signed is lost.
    "join",  # leave this game for theirs
    "go back",  # leave this game for the interrupted deal
    "both back",  # do that, if all of both sides consent
    "apart",  # neither side gives way. A person may still choose their game.
    "stay",  # it is for them to come. A person who is only waiting may still choose their game.
]
UNASKED = ("follow", "stop watching")


@dataclass(frozen=True)
class Circumstances:
    """What the two logs' signatures do not say."""

    me: int
    neighbour: int  # the device that was met
    finished: bool  # their game has ended, so it takes nobody back
    forsworn: bool  # this device has left their game once already
    voided: bool  # everyone agreed to give their game up
    may_void: bool  # both sides may still go back, as far as this device is concerned
    stranded: bool  # this device only ever watched its game, and hears nobody who plays in it


def course(parting: Parting, case: Circumstances) -> Course:
    mine, theirs = parting.mine, parting.theirs
    if case.stranded:
        return "stop watching"
    draws = theirs is not None and _draws(theirs, parting, case)

    if not mine:
        if theirs and draws:
            return "join" if theirs.turncoats else "follow"
        return "stay"

    if draws and mine.turncoats and not mine.begun:
        return "join"  # the other voters went with a wider drop, so this side has in truth only waited

    if not parting.has_half(mine):
        if draws:
            return "join"
        if case.finished:
            return "apart"
        return "go back" if case.neighbour in parting.table else "stay"

    if not theirs or len(theirs.backers) < len(mine.backers):
        return "stay"
    if draws and len(theirs.backers) > len(mine.backers):
        return "join"
    crossed = mine.turncoats or mine.backers & theirs.backers
    return "both back" if draws and case.may_void and not crossed and not case.finished else "apart"


def _draws(theirs: Game, parting: Parting, case: Circumstances) -> bool:
    # A voter who was told no plays on honestly. It knows that of itself, and of nobody else.
    if theirs.turncoats - {case.me}:
        return False
    if case.forsworn:  # unless the rest, who are most of the table, have carried it on
        return not case.voided and 2 * len(theirs.backers - {case.me}) > len(parting.table)
    return parting.has_half(theirs)


def may_choose(parting: Parting, case: Circumstances) -> bool:
    """Whether to offer a person a seat in their game, where no rule leads there."""
    mine, theirs = parting.mine, parting.theirs
    if not theirs or case.voided:
        return False
    if theirs.turncoats >= parting.table - set(theirs.drop.absent):
        return False  # every signer has played on here, so their drop is only backdated
    return not mine or len(theirs.backers) >= len(mine.backers)
