from random import Random

from p2p.bots.lanes import LaneCount, gathered, repeat, select, unbeaten

WIDTH = 64


def counted(seed):
    """A count, and the same numbers added up one lane at a time."""
    rng, count, numbers = Random(seed), LaneCount(), [0] * WIDTH
    for amount in (1, 10, 4, 3, 0, 7, 1):
        where = rng.getrandbits(WIDTH)
        count.add(where, amount)
        numbers = [number + amount * (where >> lane & 1) for lane, number in enumerate(numbers)]
    return count, numbers


def lanes(truths):
    return sum(truth << lane for lane, truth in enumerate(truths))


def test_a_count_adds_in_each_lane_separately():
    count, numbers = counted(1)
    assert list(count.each(WIDTH)) == numbers
    assert count.total(0b1011) == numbers[0] + numbers[1] + numbers[3]


def test_counts_compare_lane_by_lane():
    (one, ones), (other, others) = counted(1), counted(2)
    assert one.exceeds(other) == lanes(a > b for a, b in zip(ones, others, strict=True))
    assert one.over(12) == lanes(number > 12 for number in ones)


def test_ones_are_counted_and_a_large_count_is_read_as_255():
    ones = [Random(seed).getrandbits(WIDTH) for seed in range(13)]
    assert list(LaneCount.of(ones).each(WIDTH)) == [
        sum(one >> lane & 1 for one in ones) for lane in range(WIDTH)
    ]
    assert list(LaneCount.of([1] * 300 + [3]).each(2)) == [255, 1]


def test_amounts_are_summed_and_measured_from_the_least():
    terms = [(Random(seed).getrandbits(WIDTH), seed) for seed in range(12)]
    numbers = [sum(amount for where, amount in terms if where >> lane & 1) for lane in range(WIDTH)]
    count = LaneCount.sum([*terms, (2**WIDTH - 1, 1000)]).above_least(2**WIDTH - 1)
    assert list(count.each(WIDTH)) == [number - min(numbers) for number in numbers]


def test_gathering_copies_the_lanes_that_were_picked():
    source, picks = Random(1).getrandbits(WIDTH), Random(2).choices(range(WIDTH), k=40)
    sets = [source, 0, source >> 1]
    assert gathered(sets, picks, WIDTH) == [lanes(each >> pick & 1 for pick in picks) for each in sets]


def test_each_lane_selects_its_own_row():
    assert select([[0b11, 0b00], [0b00, 0b11]], [0b01, 0b10]) == [0b01, 0b10]


def test_a_rank_is_unbeaten_from_the_best_rival_upwards():
    king_in_lane_0 = [0] * 11 + [0b01, 0]
    assert unbeaten(king_in_lane_0, 0b11) == [0b10] * 11 + [0b11, 0b11]


def test_lanes_repeat_side_by_side():
    assert repeat(0x81, 8, 3) == 0x818181
