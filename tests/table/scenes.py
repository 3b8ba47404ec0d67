"""Things that happen at a table, for tests to begin from."""

from p2p.table.auto_voter import AutoVoter
from p2p.table.seating import Candidate
from tests.table.lan import Lan

TWO, THREE, FOUR = (0, 1, 0, 1), (0, 1, 0, 2), (0, 1, 2, 3)  # the device of each seat


def mid_trick(rules="all-fours", seed=3, **switches):
    """In the first deal, which some seeds throw in."""
    lan = Lan(rules, seed=seed, **switches).start()
    lan.mover = lan.pause_when(lambda view: view.state.trick and view.state.trick.cards)
    return lan if lan[0].log.flow.number == 1 else mid_trick(rules, seed + 1, **switches)


def leave(lan, *numbers):
    """Switch these off, and wait until that is noticed. Returns the players who are left."""
    for number in numbers:
        lan[number].table = None
    lan.wait(4.5)
    return [device for device in lan if device.table and device.table.is_seated]


def vote(lan, rest, redeal=False, successor=None):
    rest[0].table.voting.propose(redeal, successor, lan.now)
    lan.wait(0.5)
    for device in rest[1:]:
        device.table.voting.answer(device.table.voting.question, True, lan.now)
    lan.wait(0.75)


def go_on(lan, side, cards=3):
    """These devices drop all the rest, and play a few cards of the next deal."""
    side = [lan[number] for number in side]
    vote(lan, side)
    for _ in range(cards):
        lan.until(lambda: any(device.table.turn for device in side))
        mover = next(device for device in side if device.table.turn)
        mover.table.move(lan.choose(mover.table.turn))
        lan.wait(0.5)


def split(*sides, went_on, **options):
    """A table that was cut in the middle of a trick, and has been whole again for a few seconds."""
    lan = mid_trick(**{"target": 40} | options)
    lan.interrupted = lan[0].log.head, lan.mover.table.turn
    part(lan, *sides, went_on=went_on)
    return lan


def part(lan, *sides, went_on):
    lan.split(*sides)
    lan.wait(4.5)
    for side in went_on:
        go_on(lan, side)
    lan.heal()
    lan.wait(5)


def say_yes(lan, seconds=8):
    """Everyone answers as `--auto` would, but nobody moves to go on or plays a card."""
    for device in lan:
        device.auto = AutoVoter(None)
    lan.wait(seconds)
    for device in lan:
        device.auto = None


def queue_up(lan, number, name="Ed"):
    """The room tells every device that someone on that one is waiting."""
    for device in lan:
        if device.table:
            device.table.seating.candidates = [Candidate(lan[number].key, name, "human")]


def ways(lan):
    """Where each device is asked to go."""
    return [
        asked.way if (asked := device.table.moving.invitation) else None for device in lan if device.table
    ]


def is_one_table(lan):
    return len({device.log.head for device in lan}) == 1 and not lan[0].log.flow.away
