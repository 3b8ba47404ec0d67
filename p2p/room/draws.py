"""The draws, as pure functions of numbers: who meets whom, who partners whom, and who sits out."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations, count
from random import Random

Pair = tuple[int, int]
Four = tuple[int, int, int, int]  # by seat, so that partners are two apart

PLANS = 60  # that a mixer tries, in search of one that repeats no partners
STEPS = 400  # of one search for a round's partners


def knockout(pairs: int) -> list[int | None]:
    """The lines of a bracket, from the top. Neighbours meet, and None is a bye."""
    lines = [0]
    while len(lines) < pairs:
        lines = [each for line in lines for each in (line, 2 * len(lines) - 1 - line)]
    return [line if line < pairs else None for line in lines]


def knockout_round(pairs: int, losers: Collection[int]) -> list[Pair]:
    """The next meetings, once these pairs have lost in whole rounds."""
    lines = knockout(pairs)
    left = [line for line in lines if line is not None and line not in losers] if losers else lines
    meetings = zip(left[0::2], left[1::2], strict=False)
    return [(one, other) for one, other in meetings if one is not None and other is not None]


def rounds_of_a_round_robin(pairs: int) -> int:
    return pairs - 1 + pairs % 2


def round_robin(pairs: int, turn: int) -> list[Pair]:
    """The meetings of that round, from 0, by the circle method. Of an odd number, each pair rests once."""
    if turn >= (ring := rounds_of_a_round_robin(pairs)):
        return []
    meetings = [((turn + step) % ring, (turn - step) % ring) for step in range(1, ring // 2 + 1)]
    return meetings if pairs % 2 else [(turn, ring) if turn % 2 else (ring, turn), *meetings]


def mixer(people: Sequence[int], earlier: Sequence[Sequence[Four]], rounds: int, seed: bytes) -> list[Four]:
    """The tables of the round that follows the `earlier` ones, of `rounds` in all. It needs four `people`.

    Those who have played most sit out. A round that repeats no partners can still force a later one to, so
    this plans the rest of the night, and returns the first round of the best plan. A plan's luck depends only
    on its number and the round, so the next call finds it again if the same people are still there.
    """
    history = _History(people, [pair for tables in earlier for four in tables for pair in _sides(four)])
    ahead = max(1, min(rounds - len(earlier), history.unmet // (len(people) // 4 * 2)))
    best: tuple[int, list[Pair]] | None = None
    for plan in range(PLANS):
        future, drawn = history, []
        for number in range(len(earlier), len(earlier) + ahead):
            drawn.append(future.next_partners(Random(b"%b %d %d" % (seed, plan, number))))
            future = future.after(drawn[-1])
            if future.repeats > history.repeats:
                break
        lasts = len(drawn) - (future.repeats > history.repeats)  # rounds, before anyone repeats
        if best is None or lasts > best[0]:
            best = lasts, drawn[0]
        if lasts == ahead or ahead == 1:
            break
    assert best
    pairs = Random(b"%b %d" % (seed, len(earlier))).sample(best[1], len(best[1]))
    return [(a, b, c, d) for (a, c), (b, d) in zip(pairs[0::2], pairs[1::2], strict=True)]


def all_have_partnered(people: Sequence[int], earlier: Sequence[Sequence[Four]]) -> bool:
    """Whether a mixer has no new partner left for anyone."""
    met = {frozenset(pair) for tables in earlier for four in tables for pair in _sides(four)}
    return all(frozenset(pair) in met for pair in combinations(people, 2))


def _sides(four: Four) -> tuple[Pair, Pair]:
    """A table's two pairs of partners."""
    return (four[0], four[2]), (four[1], four[3])


class _History:
    """How often each of a mixer's people has played, and with whom."""

    def __init__(self, people: Sequence[int], pairs: Sequence[Pair]) -> None:
        self._people, self._pairs = people, pairs
        self._played = Counter(who for pair in pairs for who in pair)
        self._times = Counter((min(pair), max(pair)) for pair in pairs)
        self._new = {who: set(people) - {who} for who in people}  # the partners whom each has not had
        for one, other in self._times:
            self._new.get(one, set()).discard(other)
            self._new.get(other, set()).discard(one)
        self.repeats = len(pairs) - len(self._times)
        self.unmet = sum(map(len, self._new.values())) // 2

    def after(self, pairs: Sequence[Pair]) -> "_History":
        """The history once these pairs have played too."""
        return _History(self._people, [*self._pairs, *pairs])

    def next_partners(self, luck: Random) -> list[Pair]:
        """Draw the partners of the next round, with as few repeats as can be found.

        A backtracking search, which allows one more repeat each time that it fails.
        """
        order = luck.sample(self._people, len(self._people))
        resting = len(order) % 4
        most = sorted((self._played[who] for who in order), reverse=True)[max(0, resting - 1)]
        playing = [who for who in order if self._played[who] <= most]
        may_rest = {who for who in playing if self._played[who] == most}
        steps = 0

        def search(left: list[int], rests: int, repeats: int) -> list[Pair] | None:
            """Pair off those `left`, resting `rests` of them and repeating at most `repeats` pairs."""
            nonlocal steps
            steps += 1
            if steps > STEPS or len(may_rest.intersection(left)) < rests:
                return None
            if len(left) == rests:
                return []
            among = set(left)
            who = min(left, key=lambda each: len(self._new[each] & among) + (rests > 0 and each in may_rest))
            others = [other for other in left if other != who]
            new = [other for other in others if other in self._new[who]]
            old = [other for other in others if repeats and other not in self._new[who]]
            old.sort(key=lambda other: self._times[min(who, other), max(who, other)])
            for other in (*new, *old):
                found = search([each for each in others if each != other], rests, repeats - (other in old))
                if found is not None:
                    return [(who, other), *found]
            return search(others, rests - 1, repeats) if rests and who in may_rest else None

        # Who rests is first left to chance. Only if that leaves no new partners is it part of the search.
        rests = resting - (len(order) - len(playing))
        by_chance = [who for who in playing if who in may_rest][:rests]
        for repeats in count(max(0, len(order) // 4 * 2 - self.unmet)):
            for left, to_rest in (([who for who in playing if who not in by_chance], 0), (playing, rests)):
                steps = 0
                if (pairs := search(left, to_rest, repeats)) is not None:
                    return pairs
        raise AssertionError
