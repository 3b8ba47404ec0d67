"""Revise one list of rules for bench/tune.py, so that it picks better cards in the positions of self-play.

A new rule is grown one condition at a time by the measure of SLIPPER (Cohen and Singer, 1999). A rule, and
each of its conditions, stays only while it gains more than chance would explain.
"""

import math
from random import Random

from trials import DIGITS, Positions

from p2p.bots.facts import SUIT_FACTS
from p2p.bots.lanes import SUITS, Count, Lanes, anywhere, only, select, unless
from p2p.bots.playbook import Condition, Pick, Rule

LONGEST = 6  # conditions in a rule
RULE, CONDITION = 2.5, 0.35  # what each must earn, in standard errors of its own gain
RENT = 4e-5  # and for each position, since every rule slows the search


class Reviser:
    def __init__(self, positions: Positions, picks: list[Pick], rng: Random) -> None:
        self.columns, self.picks, self.rng = positions.columns, picks, rng
        self.everywhere, self.rent = (1 << positions.width) - 1, RENT * positions.width
        self.holds: dict[Condition, list[Lanes]] = {}
        for fact, column in self.columns.items():
            if isinstance(fact, str):
                self.holds[fact, True] = column
                self.holds[fact, False] = [self.everywhere ^ lanes for lanes in column]
        self.telling = [
            c for c, column in self.holds.items() if any(column) and any(self.holds[c[0], not c[1]])
        ]

    def revised(self, rules: tuple[Rule, ...], tries: int) -> tuple[Rule, ...]:
        """Go down the list: mend or drop each rule but the last, and try new ones above it."""
        belows = [self._results(rules[-1], [0] * DIGITS)]
        for rule in rules[-2::-1]:
            belows.insert(0, self._results(rule, belows[0]))
        spots = [0, *self.rng.choices(range(len(rules)), k=tries - 1)]
        kept: list[Rule] = []
        reach = self.everywhere
        for index, rule in enumerate(rules):
            for _ in range(spots.count(index)):
                trials = (Trial(self, pick, reach, belows[index]) for pick in self.rng.sample(self.picks, 3))
                merit, new = max(
                    (trial.mended(trial.grown()) for trial in trials), key=lambda found: found[0]
                )
                if merit > 0:
                    kept.append(new)
                    reach = unless(reach, anywhere(self.applies(new.pick, new.conditions, reach)))
            if index < len(rules) - 1:
                merit, rule = Trial(self, rule.pick, reach, belows[index + 1]).mended(
                    rule.conditions, old=True
                )
                if merit > 0:
                    kept.append(rule)
                    reach = unless(reach, anywhere(self.applies(rule.pick, rule.conditions, reach)))
        return (*kept, rules[-1])

    def applies(self, pick: Pick, conditions: tuple[Condition, ...], reach: Lanes) -> list[Lanes]:
        suits = only(self.columns[pick], reach)
        for condition in conditions:
            suits = self.narrowed(suits, condition)
        return suits

    def narrowed(self, suits: list[Lanes], condition: Condition) -> list[Lanes]:
        column = self.holds[condition]
        return [a & b for a, b in zip(suits, column * (4 // len(column)), strict=True)]

    def chosen(self, pick: Pick, suits: list[Lanes]) -> list[Lanes]:
        """One suit in each lane."""
        return [
            unless(suits[s], anywhere(suits[t] & self.columns[pick, t, s][0] for t in SUITS if t != s))
            for s in SUITS
        ]

    def _results(self, rule: Rule, otherwise: list[Lanes]) -> list[Lanes]:
        suits = self.chosen(rule.pick, self.applies(rule.pick, rule.conditions, self.everywhere))
        rows = [self.columns[rule.pick, suit] for suit in SUITS]
        return select([*rows, otherwise], [*suits, self.everywhere ^ anywhere(suits)])


class Trial:
    """Rules with one pick, at one spot in the list."""

    def __init__(self, reviser: Reviser, pick: Pick, reach: Lanes, otherwise: list[Lanes]) -> None:
        self.reviser, self.pick, self.reach = reviser, pick, reach
        self.changes = [_change(reviser.columns[pick, s], otherwise, reviser.everywhere) for s in SUITS]

    def grown(self) -> tuple[Condition, ...]:
        conditions: tuple[Condition, ...] = ()
        best = (-math.inf, conditions)
        while len(conditions) < LONGEST - 1:
            options = self._additions(conditions)
            options.sort(key=lambda option: math.sqrt(option[1][1]) - math.sqrt(option[1][0]))
            if not options:
                break
            conditions, tally = options[0] if conditions else self.reviser.rng.choice(options[:12])
            best = max(best, (self._merit(conditions, tally), conditions))
        return best[1]

    def mended(self, conditions: tuple[Condition, ...], old: bool = False) -> tuple[float, Rule]:
        """The best rule within two changes of condition. An old rule has passed once, on other deals."""
        best = (self._merit(conditions, self._tally(self._changes(conditions)), old), conditions)
        for _ in range(2):
            conditions = best[1]
            fewer = [conditions[:n] + conditions[n + 1 :] for n in range(len(conditions))]
            options = [(c, self._tally(self._changes(c))) for c in fewer]
            if len(conditions) < LONGEST:
                options += self._additions(conditions)
            best = max([best, *((self._merit(c, tally, old), c) for c, tally in options)])
            if best[1] == conditions:
                break
        return best[0], Rule(self.pick, best[1])

    def _additions(
        self, conditions: tuple[Condition, ...]
    ) -> list[tuple[tuple[Condition, ...], tuple[int, int]]]:
        reviser = self.reviser
        suits, changes = reviser.applies(self.pick, conditions, self.reach), self._changes(conditions)
        whole, options = self._tally(changes), []
        for fact, holds in reviser.telling:
            if fact in SUIT_FACTS:
                narrowed = reviser.chosen(self.pick, reviser.narrowed(suits, (fact, holds)))
                options.append(((fact, holds), self._tally(select(self.changes, narrowed))))
            elif holds:
                gain, loss = self._tally(only(changes, reviser.holds[fact, True][0]))
                options += [((fact, True), (gain, loss)), ((fact, False), (whole[0] - gain, whole[1] - loss))]
        enough = 8 * reviser.rent
        return [((*conditions, new), tally) for new, tally in options if tally != whole and tally[0] > enough]

    def _changes(self, conditions: tuple[Condition, ...]) -> list[Lanes]:
        suits = self.reviser.applies(self.pick, conditions, self.reach)
        return select(self.changes, self.reviser.chosen(self.pick, suits))

    def _merit(self, conditions: tuple[Condition, ...], tally: tuple[int, int], old: bool = False) -> float:
        gain, loss = tally
        price = (0 if old else RULE) + CONDITION * len(conditions)
        return gain - loss - price * math.sqrt(gain + loss) - self.reviser.rent * (3 + len(conditions))

    @staticmethod
    def _tally(changes: list[Lanes]) -> tuple[int, int]:
        """What is gained in some positions, and what is lost in others."""
        a, b, c, x, y, z = (lanes.bit_count() for lanes in changes)
        return a + 2 * b + 4 * c, x + 2 * y + 4 * z


def _change(new: list[Lanes], old: list[Lanes], everywhere: Lanes) -> list[Lanes]:
    """Three digits of what `new` gains, then three of what it loses. More than 7 counts as 7."""
    digits = []
    for more, less in ((new, old), (old, new)):
        # Subtract by adding the complement and one.
        gap = Count(more).plus(Count(everywhere ^ digit for digit in less), everywhere)
        gap.add(everywhere)
        *low, eight = only(gap.digits[:DIGITS], Count(more).exceeds(Count(less)))
        digits += [digit | eight for digit in low]
    return digits
