"""Positions for the bots to think about."""

from random import Random

from p2p.engine import DECK, GAMES, OpenDeal, choose_rules

SUNDIAL, HOKM, DOUBLE_SIR, HIDDEN_RUNG, KOT, TRINIDAD, TOURNAMENT = map(
    choose_rules, ["sundial", "hokm", "double-sir", "hidden-rung", "kot", "trinidad", "tournament"]
)
PRESETS = list(
    dict.fromkeys([*(choose_rules(p.name) for game in GAMES for p in game.presets), HIDDEN_RUNG, KOT])
)
TABLES = [
    *PRESETS,
    choose_rules("double-sir", switches={"ace-rule": True, "first-collect": 5}),
    choose_rules("sundial", switches={"hidden-trump": True, "redeal": True}),
    choose_rules("hidden-rung", switches={"scoring": "courts", "dealer-court": 3}),
    choose_rules("hokm", switches={"leader": "dealer", "target": 1}),
    choose_rules("trinidad", switches={"last-card": True, "target": 2, "hang-jack": 5}),
]


def name(rules):
    return "+".join([rules.preset.name, *rules.overrides])


def random_deal(rules, seed, moves=99):
    """Every position of one deal played at random, the finished one last."""
    rng = Random(seed)
    deals = [OpenDeal.start(rules.start(rng.randrange(4)), rng.sample(DECK, 52))]
    while not deals[-1].state.over and len(deals) < moves:
        deals.append(deals[-1].after(rng.choice(deals[-1].view().legal)))
    return deals


def choices(rules, seed, moves=99):
    """The positions of a random deal in which there is more than one move."""
    return [deal for deal in random_deal(rules, seed, moves) if len(deal.view().legal) > 1]


def dealt_hands(deal):
    """Each seat's cards, played or not."""
    plays = [*deal.state.plays, *([(deal.state.hider, deal.hidden)] if deal.hidden else [])]
    return [[*hand, *(card for by, card in plays if by == seat)] for seat, hand in enumerate(deal.hands)]


def in_lane(deal, deals, lane):
    """The same position, with the cards lying as they do in that lane."""
    hidden = next(card for card in DECK if deals.hidden.lanes(card) >> lane & 1) if deal.hidden else None
    hands = (hand - deal.state.seen - {hidden} for hand in hands_in_lane(deals, lane))
    return OpenDeal(deal.state, deal.deck[::-1], tuple(tuple(sorted(hand)) for hand in hands), hidden)


def hands_in_lane(deals, lane):
    return [
        {card for index, card in enumerate(DECK) if hand[index // 13][index % 13] >> lane & 1}
        for hand in deals.hands
    ]
