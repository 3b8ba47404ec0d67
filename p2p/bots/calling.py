"""Court Piece before the cards: naming a trump, hiding one, or asking for a redeal."""

from collections.abc import Iterator
from random import Random

from p2p.bots.deals import Deals, LaneCards
from p2p.bots.lanes import (
    ACE,
    KING,
    RANKS,
    SUITS,
    TEN,
    Cards,
    LaneCount,
    Lanes,
    Run,
    anywhere,
    either,
    meet,
    select,
    unless,
)
from p2p.bots.playbook import Playbook
from p2p.bots.prospect import Prospect
from p2p.bots.tactics import Tactics, Tell
from p2p.bots.unseen import Unseen, shuffled
from p2p.bots.worth import Worth
from p2p.engine import State, View
from p2p.engine.cards import SUITS as LETTERS
from p2p.engine.cards import rank, suit, team

TO_KEEP = 4  # cards of one suit that make five low cards better than a fresh deal


def rule_of_thumb(view: View) -> str:
    """Call the longest suit, and of two as long, the higher. To hide it, lay down its lowest card."""
    held = [sorted((card for card in view.hand if suit(card) == letter), key=rank) for letter in LETTERS]
    longest = max(held, key=lambda cards: (len(cards), sum(map(rank, cards))))
    if "redeal" in view.legal and len(longest) < TO_KEEP:
        return "redeal"
    return f"hide {longest[0]}" if "hide" in view.state.calls else f"trump {suit(longest[0])}"


def weigh(tactics: Tactics, view: View, book: Playbook, width: int, rng: Random) -> dict[str, Prospect]:
    """What each call leads to, on `width` sampled deals."""
    calls = sorted(call for call in view.legal if call != "redeal")
    state, worth = view.state.after(calls[0]).dealt(), Worth(view.state, team(view.seat))
    deals = Unseen(view, state.hand_size).sample(width, rng)
    blocks = {call: deals.everywhere << n * width for n, call in enumerate(calls)}
    deals = deals.repeated(len(calls))
    if state.face_down:
        deals = deals.hiding(LaneCards.of(*((call[-2:], block) for call, block in blocks.items())))
    else:
        deals = Deals(deals.width, deals.hands, [blocks[f"trump {letter}"] for letter in LETTERS])
    outcomes = tactics.outcomes(book.finish(tactics.playout(deals, state)))
    prospects = {call: Prospect.of(worth, state.score, outcomes, block) for call, block in blocks.items()}
    if "redeal" in view.legal:
        outcomes = tactics.outcomes(book.finish(tactics.playout(fresh(state, width, rng), state)))
        prospects["redeal"] = Prospect.of(worth, state.score, outcomes, (1 << width) - 1)
    return prospects


def fresh(state: State, width: int, rng: Random) -> Deals:
    """Deals of which nothing is known, each with the caller's longest suit of the first five as trump."""
    five, *hands = shuffled([5, *(8 if seat == state.eldest else 13 for seat in range(4))], width, rng)
    hands[state.eldest] = list(map(either, five, hands[state.eldest]))
    deals = Deals(width, hands, _longest(five, (1 << width) - 1))
    if not state.face_down:
        return deals
    return deals.hiding(LaneCards(deals.trumps, _lowest(select(five, deals.trumps))))


def tells(deals: Deals, state: State) -> Iterator[Tell]:
    """What the caller's choice of trump gives away."""
    hand = deals.hands[state.eldest]
    trumps = select(hand, deals.trumps)
    length = LaneCount.of(trumps)
    facts = {f"trumps>{number}": length.over(number) for number in range(7)}
    facts |= {"trump-king": trumps[KING], "trump-ace": trumps[ACE]}
    facts["longer-suit"] = anywhere(LaneCount.of(run).exceeds(length) for run in hand)
    if deals.hidden:
        ranks = deals.hidden.ranks
        facts |= {f"hid>{place + 2}": anywhere(ranks[place + 1 :]) for place in (2, 5, TEN)}
        facts["hid-lowest"] = meet(ranks, _lowest(trumps))
        facts["hid-highest"] = meet(ranks[::-1], _lowest(trumps[::-1]))
    kind = "hides" if state.face_down else "has shown" if deals.hidden else "calls"
    yield Tell(state.eldest, (kind,), facts)


def _lowest(run: Run) -> Run:
    """In each lane, the lowest card of the run alone."""
    lowest, found = [], 0
    for lanes in run:
        lowest.append(unless(lanes, found))
        found |= lanes
    return lowest


def _longest(five: Cards, everywhere: Lanes) -> list[Lanes]:
    """By suit, the lanes in which it is the longest of the five cards, or the higher of two as long."""
    strengths = [LaneCount() for _ in SUITS]
    for strength, run in zip(strengths, five, strict=True):
        for place in RANKS:
            strength.add(run[place], 32 + place)
    longest: list[Lanes] = []
    for mine in strengths:
        longest.append(unless(everywhere, anywhere([*longest, *(s.exceeds(mine) for s in strengths)])))
    return longest
