"""The last tricks of a sampled deal, solved exactly, as if every hand were face up.

Only the order of the cards that are left matters, so a suit is written as their owners, from the highest
card down. Positions that differ only in their small cards are then one, and are solved once for all samples.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from p2p.bots.deals import SUIT_AND_RANK, Deals
from p2p.bots.lanes import LaneCount, Lanes
from p2p.engine import DECK, Card, State
from p2p.engine.cards import SEATS, SUITS, seat_after, suit, team

Lie = tuple[bytes, ...]  # the four suits, trumps first
SuitAndRank = tuple[int, int]  # of a card in a lie: its suit, and how many are above it
Race = tuple[int, int | None]  # the tricks that team 0 needs, and those in the pile if the rules have one

MOST_DEALS = 512


def solve(
    state: State, deals: Deals, races: Sequence[Race], cards: Sequence[Card], effort: int
) -> dict[Card, list[Lanes]]:
    """For each card that may be played now, its lanes sorted by how many of `races` team 0 then wins.

    Each race is harder than the last. It stops once it has tried `effort` tricks, so some lanes are left out.
    """
    assert state.trick
    gone = {card for trick in state.tricks for card in trick.cards}
    order = sorted(SUITS, key=lambda letter: letter != state.trump)
    left = [
        [card for card in reversed(DECK) if suit(card) == letter and card not in gone] for letter in order
    ]
    places = {card: (kind, above) for kind, run in enumerate(left) for above, card in enumerate(run)}
    tables = {card: tuple(places[each] for each in (*state.trick.cards, card)) for card in cards}
    solver, found = _Solver(), {card: [0] * (len(races) + 1) for card in cards}
    for lane, lie in enumerate(islice(_lies(deals, left), MOST_DEALS)):
        for card, table in tables.items():
            lost = (at for at, race in enumerate(races) if not solver.wins_after(lie, table, race))
            found[card][next(lost, len(races))] |= 1 << lane
        if solver.tried >= effort:
            break
    return found


def _lies(deals: Deals, left: Sequence[Sequence[Card]]) -> Iterator[Lie]:
    """How the cards that are `left` lie in each lane."""

    def owners(card: Card) -> bytes:
        kind, rank = SUIT_AND_RANK[card]
        return LaneCount.sum([(deals.hands[seat][kind][rank], seat) for seat in SEATS]).each(deals.width)

    by_card = [list(map(owners, run)) for run in left]
    return (tuple(bytes(card[lane] for card in run) for run in by_card) for lane in range(deals.width))


class _Solver:
    """An exact search of the last tricks.

    Each answer is whether team 0 wins a race, when all four play their best.
    """

    def __init__(self) -> None:
        self.tried = 0
        self._known: dict[tuple[Lie, int, Race], bool] = {}

    def wins_after(self, lie: Lie, table: tuple[SuitAndRank, ...], race: Race) -> bool:
        """Whether team 0 wins the race once these cards are on the table."""
        best = table[0]
        for place in table:
            best = place if _beats(place, best) else best
        return self._play_on(lie, table, best, race)

    def _play_on(self, lie: Lie, table: tuple[SuitAndRank, ...], best: SuitAndRank, race: Race) -> bool:
        """Whether team 0 wins from within a trick. The `table`'s cards stay in the lie until it is over."""
        led, above = table[0]
        leader, winning = lie[led][above], lie[best[0]][best[1]]
        if len(table) == 4:
            return self._after_trick(lie, table, leader, winning, race)
        seat = seat_after(leader, len(table))
        wanted = team(seat) == 0
        choices = _choices(lie[led], led, seat) or _any_card(lie, seat)
        if team(winning) != team(seat) and len(choices) > 1:  # the cheapest winner is the likeliest to do
            choices = tuple(sorted(choices, key=lambda place: not _beats(place, best)))
        for place in choices:
            if self._play_on(lie, (*table, place), place if _beats(place, best) else best, race) == wanted:
                return wanted
        return not wanted

    def _after_trick(
        self, lie: Lie, table: tuple[SuitAndRank, ...], leader: int, winner: int, race: Race
    ) -> bool:
        """Whether team 0 wins once this full trick is taken. Each position is solved only once."""
        self.tried += 1
        rest, (need, pile) = list(lie), race
        for kind, above in sorted(table, reverse=True):
            rest[kind] = rest[kind][:above] + rest[kind][above + 1 :]
        if pile is None:
            race = need - (team(winner) == 0), None
        elif (pile and winner == leader) or not any(rest):
            race = need - (pile + 1) * (team(winner) == 0), 0
        else:
            race = need, pile + 1
        if (answer := self._known.get(key := ((rest[0], *sorted(rest[1:])), winner, race))) is None:
            answer = self._known[key] = self._lead(*key)
        return answer

    def _lead(self, lie: Lie, leader: int, race: Race) -> bool:
        """Whether team 0 wins when this seat is to lead."""
        need, pile = race
        ours, theirs = _sure_trumps(lie[0]) if pile is None else (0, 0)
        if need <= ours or need > sum(map(len, lie)) // 4 + (pile or 0) - theirs:
            return need <= ours
        wanted = team(leader) == 0
        for place in sorted(_any_card(lie, leader), key=lambda place: place[1] > 0):  # masters first
            if self._play_on(lie, (place,), place, race) == wanted:
                return wanted
        return not wanted


def _beats(place: SuitAndRank, best: SuitAndRank) -> bool:
    return place[1] < best[1] if place[0] == best[0] else place[0] == 0


@lru_cache(1 << 14)
def _choices(owners: bytes, kind: int, seat: int) -> tuple[SuitAndRank, ...]:
    """A seat's cards of one suit, lowest first. Of cards that touch, one stands for all."""
    tops = (at for at, owner in enumerate(owners) if owner == seat and (not at or owners[at - 1] != seat))
    return tuple((kind, at) for at in tops)[::-1]


def _any_card(lie: Lie, seat: int) -> tuple[SuitAndRank, ...]:
    """A seat's cards of every suit, with the trumps last."""
    return sum((_choices(lie[kind], kind, seat) for kind in (3, 2, 1, 0)), ())


@lru_cache(1 << 14)
def _sure_trumps(trumps: bytes) -> tuple[int, int]:
    """The tricks that each team must take, since one hand has so many trumps above all the other team's."""
    if not trumps:
        return 0, 0
    side = team(trumps[0])
    top = trumps[: next((at for at, owner in enumerate(trumps) if team(owner) != side), None)]
    sure = max(map(top.count, top))
    return (0, sure) if side else (sure, 0)
