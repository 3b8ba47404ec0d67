"""Things that happen at a table, for tests to begin from."""

from p2p.table.patience import Patience
from tests.table.lan import Lan


def mid_trick(rules="all-fours", seed=3, **switches):
    """In the first deal, which some seeds throw in."""
    lan = Lan(rules, seed=seed, **switches).start()
    lan.mover = lan.pause_when(lambda view: view.state.trick and view.state.trick.cards)
    return lan if lan[0].log.script.number == 1 else mid_trick(rules, seed + 1, **switches)


def leave(lan, *numbers):
    for number in numbers:
        lan[number].table = None
    lan.wait(4)
    return [device for device in lan if device.table]


def vote(lan, rest, redeal=False):
    rest[0].table.voting.propose(redeal, lan.now)
    lan.wait(0.5)
    for device in rest[1:]:
        device.table.voting.answer(device.table.voting.question, True, lan.now)
    lan.wait(0.5)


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
    lan.wait(4)
    for side in went_on:
        go_on(lan, side)
    lan.heal()
    lan.wait(5)


def say_yes(lan, seconds=8):
    """Everyone answers as `--auto` would, but nobody calls a vote or plays a card."""
    for device in lan:
        device.patience = Patience(None)
    lan.wait(seconds)
    for device in lan:
        device.patience = None


def courses(lan):
    """What each device has made of the other side."""
    return [meeting.course if (meeting := device.table.meetings.current) else None for device in lan]


def is_one_table(lan):
    return len({device.log.head for device in lan}) == 1 and not lan[0].log.script.away
