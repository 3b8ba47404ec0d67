"""What a move may give away: the kind of move that everyone saw, and facts about the hand behind it.

How much each fact counts, for each kind of move, is learnt by bench/tells.py and kept in weights/.
"""

from collections.abc import Collection, Iterator

from p2p.bots.deals import SUIT_AND_RANK, Deals, LaneCards
from p2p.bots.lanes import RANKS, SUITS, TEN, Lanes, Run, anywhere, meet, unless
from p2p.bots.playbook import PLACES, Pick, TurnFacts
from p2p.bots.playout import Playout
from p2p.bots.tactics import Tactics, Tell, retrace
from p2p.engine import DECK, Card, State, Trick
from p2p.engine.cards import rank, suit

OF_ITS_SUIT = (
    *("length>1", "length>2", "length>3", "length>4", "shortest", "longest", "master", "two-masters"),
    *("above>1", "has-ace", "has-king", "has-queen", "has-jack", "has-ten", "has-small"),
)
OF_THE_HAND = ("void", "trumps>0", "trumps>1", "trumps>2", "trumps>3", "top-trump", "my-jack")


def tells(tactics: Tactics, deals: Deals, state: State, seats: Collection[int]) -> Iterator[Tell]:
    """The tell of every move that these seats have made."""
    yield from (tell for tell in tactics.bid_tells(deals, state) if tell.seat in seats)
    playout = tactics.playout(deals, state)
    for number, (seat, _) in enumerate(retrace(playout)):
        if seat in seats:
            yield card_tell(tactics, playout, number)


def card_tell(tactics: Tactics, playout: Playout, number: int) -> Tell:
    """The tell of the card that was played next, in a playout that has retraced `number` cards."""
    *earlier, (seat, card) = playout.state.plays[number - number % 4 : number + 1]
    table = tuple(card for _, card in earlier)
    return Tell(seat, _kinds(playout, table, card), _facts(tactics, TurnFacts(playout), card))


def _kinds(playout: Playout, table: tuple[Card, ...], card: Card) -> tuple[str, ...]:
    """The kinds of move that a card is, from broad to narrow, so that a rare kind borrows from its like."""
    trump, (s, r) = None if playout.down else playout.state.trump, SUIT_AND_RANK[card]
    height = "small" if r < TEN else "ten" if r == TEN else "picture"
    in_suit = "trump" if suit(card) == trump else "blind" if playout.down else "plain"
    if not table:
        height = height if any(playout.live[s][rank(card) + 1 :]) else "top"
        return "card", "leads", f"leads {in_suit}", f"leads {height}", f"leads {in_suit} {height}"
    way = "follows" if suit(card) == suit(table[0]) else "trumps" if suit(card) == trump else "throws"
    before, after = (Trick(0, cards).best(trump)[1] for cards in (table, (*table, card)))
    whose = "partner" if table[-2:-1] == (before,) else "them"
    result = f"{way} {'over' if after == card else 'under'} {whose}"
    return "card", way, result, f"{result} {PLACES[len(table)]}", f"{result} {height}", f"{result} {in_suit}"


def _facts(tactics: Tactics, reading: TurnFacts, card: Card) -> dict[str, Lanes]:
    """The lanes in which each fact holds of the hand that played this card."""
    turn, (s, r), equals = reading.turn, SUIT_AND_RANK[card], _equals(tactics, reading, card)

    def matches(chosen: LaneCards) -> Lanes:
        return chosen.suits[s] & meet(chosen.ranks, equals)

    def is_the(pick: Pick) -> Lanes:
        return matches(reading.card({pick: [reading.offers(pick)[s] if t == s else 0 for t in SUITS]}))

    def in_another_plain_suit(row: list[Lanes]) -> Lanes:
        return anywhere(unless(row[t] & turn.holds[t], turn.trump[t]) for t in SUITS if t != s)

    tuned, easy = (tactics.book(turn.playout.state, level).card(reading) for level in ("tuned", "easy"))
    lowest, highest, just_enough = map(
        is_the, [("lowest", "card"), ("highest", "card"), ("lowest", "winner")]
    )
    winners, masters = reading.offers(("lowest", "winner")), reading.offers(("lowest", "master"))
    return {
        "tuned": matches(tuned),
        "easy": matches(easy),
        "neither": turn.no(matches(tuned) | matches(easy)),
        "tuned-suit": tuned.suits[s],
        "easy-suit": easy.suits[s],
        "lowest": lowest,
        "highest": highest,
        "just-enough": just_enough,
        "middle": turn.no(lowest | highest | just_enough),
        "equal-above": meet(turn.hand[s][r + 1 :], equals[r + 1 :]),
        "equal-below": meet(turn.hand[s][:r], equals[:r]),
        "can-beat": meet(winners, turn.led),
        "can-master": meet(masters, turn.led),
        "can-trump": meet(winners, turn.trump),
        "other-master": in_another_plain_suit(reading.of_suits(("master", True))),
        "other-single": in_another_plain_suit(reading.of_suits(("length>1", False))),
        "other-ten": in_another_plain_suit(reading.of_suits(("has-ten", True))),
        "other-small": in_another_plain_suit(reading.of_suits(("has-small", True))),
        "other-lower": in_another_plain_suit([anywhere(run[:r]) for run in turn.hand]),
        "other-suit": in_another_plain_suit(turn.holds),
        **{fact: reading.of_suits((fact, True))[s] for fact in OF_ITS_SUIT},
        **{fact: reading.of_turn((fact, True)) for fact in OF_THE_HAND},
    }


def _equals(tactics: Tactics, reading: TurnFacts, card: Card) -> Run:
    """For each rank, the lanes in which nothing that matters lies between it and `card`."""
    turn, (s, r) = reading.turn, SUIT_AND_RANK[card]
    beats, equals = turn.playout.beats, [0] * 13
    equals[r] = turn.everywhere
    for others in (RANKS[r + 1 :], RANKS[:r][::-1]):
        clear = turn.everywhere
        for other in others:
            clear = unless(clear, turn.unseen[s][other] | (beats[other] ^ beats[r]) & turn.best_suit[s])
            if tactics.alike(card, DECK[13 * s + other], turn.playout.state):
                equals[other] = clear
    return equals
