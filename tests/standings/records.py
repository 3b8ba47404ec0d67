"""Short matches between named people, played once for all the tests that read them."""

from functools import cache
from itertools import count

from p2p.engine import DECK
from p2p.engine.cards import rank, team
from p2p.table.auto_voter import AutoVoter
from tests.table.arithmetic import shared_arithmetic
from tests.table.lan import NAMES, Lan


def table(names=NAMES, rules="all-fours", owners=(0, 0, 0, 0), seed=0, opening=None, target=1, version=3):
    """A name that starts with "Bot" is a bot's. Tables of one seed have the same devices."""
    bots = [seat for seat, name in enumerate(names) if name.startswith("Bot")]
    return Lan(
        rules, owners, seed, bots=bots, version=version, names=names, opening=opening, target=target
    ).start()


@cache
def played(*args, **options):
    with shared_arithmetic():
        return table(*args, **options).finish()


@cache
def split(*sides, version=3):
    """The network parts in the first deal, and each side votes the rest out and finishes."""
    with shared_arithmetic():
        lan = table(rules="court-piece", owners=(0, 1, 2, 3), version=version)
        lan.pause_when(lambda view: True)
        lan.split(*sides)
        for device in lan:
            device.auto = AutoVoter(1)
        return lan.play_on().finish()


def lopsided(view):
    """Team 0 plays its highest card. Team 1 gives away its jack of trumps, and otherwise its lowest."""
    if view.legal[0] not in DECK:
        return view.legal[0]
    if team(view.seat) == 0:
        return max(view.legal, key=rank)
    return min(view.legal, key=lambda card: (card != f"J{view.state.trump}", rank(card)))


def after_one_deal(rules, seed, target, version):
    with shared_arithmetic():
        lan = table(rules=rules, seed=seed, target=target, version=version)
        (device,) = lan
        device.plays = False
        while not device.log.ended and device.log.flow.number < 2:
            lan.step()
            if view := device.table.turn:
                device.table.move(lopsided(view))
    return lan


def first_deal_with(feat, rules, target, version=3):
    """A table that stands just after a first deal in which team 0 earned this."""
    return next(
        lan
        for lan in (after_one_deal(rules, seed, target, version) for seed in count())
        if (feat, 0) in [(award.name, award.team) for award in lan[0].log.flow.deals[1].state.awards]
    )
