from collections import Counter
from functools import lru_cache
from math import sqrt
from random import Random

from p2p.deck.seeds import commitment, deck_order, order

DECKS = 20_000


def test_a_commitment_names_its_table_deal_place_and_seed():
    one, other = bytes(32), bytes([1] * 32)
    made = [(one, 1, 0, one), (other, 1, 0, one), (one, 2, 0, one), (one, 1, 1, one), (one, 1, 0, other)]
    assert len({commitment(*parts) for parts in made}) == len(made)


def deviations_from_uniform(decks):
    """Chi-square of card against position, in standard deviations from its mean.

    A deck puts exactly one card in each place, so the cells are not independent: Pearson's sum must be scaled
    by 51/52 to follow the chi-square distribution with 51² degrees of freedom.
    """
    counts = Counter(cell for deck in decks for cell in enumerate(deck))
    expected, freedom = len(decks) / 52, 51**2
    pearson = sum((counts[at, card] - expected) ** 2 for at in range(52) for card in range(52)) / expected
    return (pearson * 51 / 52 - freedom) / sqrt(2 * freedom)


def test_one_honest_seed_makes_every_card_equally_likely_everywhere(monkeypatch):
    monkeypatch.setattr("p2p.deck.seeds.order", lru_cache(order))  # three of the four seeds never change
    chance, fixed = Random(2017), [bytes([cheat] * 32) for cheat in range(3)]
    decks = [deck_order([*fixed[:2], chance.randbytes(32), fixed[2]]) for _ in range(DECKS)]
    assert len(set(map(tuple, decks))) == DECKS
    assert abs(deviations_from_uniform(decks)) < 3.3  # p = 0.001

    # The test has teeth: it notices if one deck in 200 is stacked.
    stacked = [decks[0] if number % 200 == 0 else deck for number, deck in enumerate(decks)]
    assert deviations_from_uniform(stacked) > 3.3
