"""Thousands of deals at once: bit `i` of every integer belongs to deal `i`, its *lane*.

Python is slow per operation and quick per bit, so one `&` that asks a question of every deal costs little
more than asking it of one. Cryptographers call this bit slicing (Biham, 1997). `~x` would be a negative
number, which is slow, so "not x" is written `everywhere ^ x`.
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from operator import and_, or_

Lanes = int  # the deals in which something is so
Run = list[Lanes]  # one suit, from the two up to the ace: the deals in which each card is there
Cards = list[Run]  # four suits

RANKS = range(13)
SUITS = range(4)
TEN, JACK, QUEEN, KING, ACE = range(8, 13)

_ZERO_ONE = bytes.maketrans(b"01", b"\0\1")
_DIGIT_OF_BIT = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


def no_cards() -> Cards:
    return [[0] * 13 for _ in SUITS]


def anywhere(lanes: Iterable[Lanes]) -> Lanes:
    """The lanes that are in any of these."""
    found = 0
    for each in lanes:
        if each:
            found = found | each if found else each  # `0 | each` would copy it
    return found


def only(run: Run, where: Lanes) -> Run:
    """The run in the lanes of `where`, and nothing in the rest."""
    return [lanes & where for lanes in run] if where else [0] * len(run)


def both(one: Run, other: Run) -> Run:
    """The cards that are in both runs."""
    return list(map(and_, one, other))


def either(one: Run, other: Run) -> Run:
    """The cards that are in either run."""
    return list(map(or_, one, other))


def meet(one: Run, other: Run) -> Lanes:
    """The lanes in which the two have a member in common."""
    return anywhere(map(and_, one, other))


def unless(lanes: Lanes, exception: Lanes) -> Lanes:
    """These lanes, less those of `exception`."""
    return lanes ^ (lanes & exception)


def select(rows: list[list[Lanes]], choice: list[Lanes]) -> list[Lanes]:
    """In each lane, the row that `choice` names there: a hand's cards of the suit led, for instance."""
    chosen = [0] * len(rows[0])
    for row, where in zip(rows, choice, strict=True):
        if where:
            chosen = [old | new & where if new else old for old, new in zip(chosen, row, strict=True)]
    return chosen


def unbeaten(rivals: Run, everywhere: Lanes) -> Run:
    """For each rank, the lanes in which no card of `rivals` is higher."""
    run, clear = [0] * 13, everywhere
    for rank in reversed(RANKS):
        run[rank] = clear
        if rivals[rank]:
            clear ^= clear & rivals[rank]
    return run


def repeat(lanes: Lanes, width: int, times: int) -> Lanes:
    """`times` copies side by side. `width` is a whole number of bytes."""
    return int.from_bytes(lanes.to_bytes(width // 8, "little") * times, "little") if lanes else 0


def joined(parts: Sequence[Lanes], width: int) -> Lanes:
    """The parts side by side, the first lowest. `width` is that of each, and is a whole number of bytes."""
    if not any(parts):
        return 0
    return int.from_bytes(b"".join([lanes.to_bytes(width // 8, "little") for lanes in parts]), "little")


def as_digits(lanes: Lanes, width: int) -> str:
    """A "0" or a "1" for each lane, lane 0 first."""
    return f"{lanes:0{width}b}"[::-1]


def gathered(sets: Sequence[Lanes], picks: Sequence[int], width: int) -> list[Lanes]:
    """Each of these sets, with lane `i` made a copy of lane `picks[i]`.

    The sets' bytes are the rows of a table, so one strided slice takes a pick's byte from all of them.
    """
    size = (width + 7) // 8
    table = b"".join([lanes.to_bytes(size, "little") for lanes in sets])
    columns = b"".join([table[pick >> 3 :: size].translate(_DIGIT_OF_BIT[pick & 7]) for pick in picks[::-1]])
    return [int(columns[row :: len(sets)], 2) for row in range(len(sets))]


class LaneCount:
    """A whole number in each lane, kept as its binary digits, lowest first."""

    def __init__(self, digits: Iterable[Lanes] = ()) -> None:
        self.digits = list(digits)

    @classmethod
    def of(cls, ones: Iterable[Lanes]) -> "LaneCount":
        """How many of `ones` hold in each lane. Full adders turn three of a digit into one and a carry."""
        digits, column = [], list(filter(None, ones))
        while column:
            total, carries = column.pop(), []
            while column:
                a, b = column.pop(), column.pop() if column else 0
                odd = a ^ b
                if carry := a & b | odd & total:
                    carries.append(carry)
                total ^= odd
            digits.append(total)
            column = carries
        return cls(digits)

    @classmethod
    def sum(cls, terms: Sequence[tuple[Lanes, int]]) -> "LaneCount":
        """The sum of some amounts, each of which counts only in its own lanes."""
        total = cls()
        for place in range(max((amount for _, amount in terms), default=0).bit_length()):
            ones = cls.of(where for where, amount in terms if amount >> place & 1)
            for higher, digit in enumerate(ones.digits):
                total._carry(digit, place + higher)
        return total

    def above_least(self, everywhere: Lanes) -> "LaneCount":
        """Each number less the least of them."""
        least, lowest, places = 0, everywhere, len(self.digits)
        for digit in reversed(self.digits):
            zeros = unless(lowest, digit)
            least, lowest = 2 * least + (not zeros), zeros or lowest
        wrapped = LaneCount(self.digits)
        wrapped.add(everywhere, 2**places - least)
        return LaneCount(wrapped.digits[:places])

    def plus(self, other: "LaneCount", where: Lanes) -> "LaneCount":
        """The sum in the lanes of `where`, and this count in the rest."""
        count = LaneCount(self.digits)
        for place, digit in enumerate(other.digits):
            count._carry(digit & where, place)
        return count

    def add(self, where: Lanes, amount: int = 1) -> None:
        """Add the amount in the lanes of `where`."""
        for place in range(amount.bit_length()):
            if amount >> place & 1:
                self._carry(where, place)

    def exceeds(self, other: "LaneCount") -> Lanes:
        """The lanes in which this count is greater than the other."""
        more = 0
        for mine, theirs in zip_longest(self.digits, other.digits, fillvalue=0):
            more ^= (more ^ mine) & (mine ^ theirs)
        return more

    def over(self, number: int) -> Lanes:
        """The lanes in which the count is greater than this number."""
        more = 0
        for digit in self.digits:
            more = more & digit if number & 1 else more | digit
            number >>= 1
        return 0 if number else more

    def total(self, where: Lanes) -> int:
        """The sum over the lanes of `where`."""
        return sum((digit & where).bit_count() << place for place, digit in enumerate(self.digits))

    def each(self, width: int) -> bytes:
        """The number in each lane, lane 0 first. Any that is over 255 is given as 255."""
        capped = [digit | self.over(255) for digit in self.digits[:8]]
        spread = (int.from_bytes(as_digits(digit, width).encode().translate(_ZERO_ONE)) for digit in capped)
        return sum(digit << place for place, digit in enumerate(spread)).to_bytes(width)

    def _carry(self, carry: Lanes, place: int) -> None:
        """Add 2**place in the lanes of `carry`."""
        digits = self.digits
        while carry:
            while place >= len(digits):
                digits.append(0)
            digits[place], carry = digits[place] ^ carry, digits[place] & carry
            place += 1
