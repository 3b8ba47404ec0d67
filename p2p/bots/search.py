"""Choosing a move: by rule of thumb, or by trying every move on the same sampled deals."""

import math
from dataclasses import dataclass, replace
from random import Random

from p2p.bots.deals import Deals, LaneCards
from p2p.bots.games import TACTICS
from p2p.bots.inference import likely_deals
from p2p.bots.lanes import Lanes
from p2p.bots.ledger import ledger
from p2p.bots.manners import LAPSES, lapse
from p2p.bots.playbook import Playbook, TurnFacts
from p2p.bots.playout import Playout
from p2p.bots.prospect import LaneAwards, Prospect
from p2p.bots.sight import Sight
from p2p.bots.tactics import Tactics
from p2p.bots.worth import Worth
from p2p.engine import Card, Decide, View
from p2p.engine.cards import rank, team

# What a card must gain over the natural one, in standard errors of the sampling.
HABIT = 0.5
MANNERS = 3.0  # for a lapse, which must gain its price in points as well
GLANCE = 256  # deals enough to say how things stand, where the choice of card cannot matter
EVEN_SAY = 100  # deals that must be solved, for them to count as much as all that the playbook finished


@dataclass(frozen=True)
class Budget:
    """How much work a search may do.

    Counted in deals and not in seconds, so that a seed repeats a game on any machine.
    """

    book: str  # the playbook that finishes each deal
    deals: int  # that each move is tried on
    pool: int = 0  # that those are drawn from, by how well they explain the play so far, if they are
    effort: int = 0  # tricks that it may try in solving an endgame exactly


NORMAL = Budget("easy", deals=256)
STRONG = Budget("tuned", deals=2048, pool=32768, effort=25_000)


@dataclass(frozen=True)
class SearchResult:
    """The move that a search chose, and the prospects of those that it tried."""

    move: str
    prospects: dict[str, Prospect]  # of every legal move; cards that are equals share one


@dataclass(frozen=True)
class _Trial:
    """One way of finishing the sampled deals after each card."""

    say: float  # its share in the verdict
    as_good_as: float  # so many independent deals
    prospects: dict[str, Prospect]

    def error(self, card: Card, other: Card) -> float:
        """The standard error that this trial adds to the difference between two cards."""
        return self.say * self.prospects[card].gap(self.prospects[other]) / math.sqrt(self.as_good_as)


def rule_of_thumb(view: View, level: str = "easy") -> str:
    """The move that this playbook makes, with no search."""
    tactics = TACTICS.get(view.state.rules.game.name)
    if not tactics or len(view.legal) == 1:
        return min(view.legal)
    if isinstance(view.state.next, Decide):
        return tactics.bid(view)
    return plain_cards(tactics, Sight(view))[_by_the_book(tactics, view, level)]


def follows_the_book(view: View, card: Card, level: str) -> bool:
    """Whether a card is the one that this playbook plays, or its equal."""
    tactics = TACTICS[view.state.rules.game.name]
    plain = plain_cards(tactics, Sight(view))
    return plain[card] == plain[_by_the_book(tactics, view, level)]


def search(view: View, budget: Budget, rng: Random) -> SearchResult:
    """Weigh each legal move for this seat's team. In an unknown game all are alike."""
    state, tactics = view.state, TACTICS.get(view.state.rules.game.name)
    if not tactics or len(view.legal) == 1:
        return SearchResult(min(view.legal), dict.fromkeys(view.legal, Prospect()))
    book = tactics.book(state, budget.book)
    if isinstance(state.next, Decide):
        prospects = tactics.weigh_bids(view, book, 2 * budget.deals, rng)
        return SearchResult(max(sorted(prospects), key=lambda bid: prospects[bid].worth), prospects)

    sight = Sight(view)
    plain = plain_cards(tactics, sight)
    cards = sorted(set(plain.values()))
    rude = {card: LAPSES[kind] for card in cards if (kind := lapse(sight, card))}
    natural = plain[_by_the_book(tactics, view, budget.book)]
    if len(cards) == 1 or tactics.settled(state):
        if natural in rude:
            natural = min(cards, key=lambda card: (card in rude, rank(card)))
        deals, _ = likely_deals(tactics, view, GLANCE, 0, rng)
        prospect = _weigh_cards(tactics, view, book, [natural], deals)[natural]
        return SearchResult(natural, dict.fromkeys(view.legal, prospect))

    deals, as_good_as = likely_deals(tactics, view, budget.deals, budget.pool, rng)
    trials = [_Trial(1, as_good_as, _weigh_cards(tactics, view, book, cards, deals))]
    if budget.effort and (solved := tactics.solved(state, deals, cards, budget.effort)):
        trials = _with_solution(trials[0], view, solved)
    prospects = {
        card: Prospect.blend((trial.say, trial.prospects[card]) for trial in trials) for card in cards
    }
    if natural in rude:
        natural = max(cards, key=lambda card: (card not in rude, prospects[card].worth))
    stake = Worth(state, team(view.seat)).stake

    def merit(card: Card) -> float:
        errors, points = (MANNERS, rude[card]) if card in rude else (HABIT, 0.001)
        error = math.hypot(*(trial.error(card, natural) for trial in trials))
        return prospects[card].worth - (0 if card == natural else errors * error + points * stake)

    return SearchResult(max(cards, key=merit), {card: prospects[plain[card]] for card in view.legal})


def _by_the_book(tactics: Tactics, view: View, level: str) -> Card:
    """The card that this playbook plays."""
    chosen = tactics.book(view.state, level).card(TurnFacts(tactics.replay(Deals.known_to(view), view.state)))
    return next(card for card in view.legal if chosen.lanes(card))


def plain_cards(tactics: Tactics, sight: Sight) -> dict[Card, Card]:
    """For each legal card, the one of its equals that players expect: the top to lead, or else the bottom."""
    cards, state = sorted(sight.view.legal, key=rank, reverse=not sight.table), sight.view.state
    return {
        card: next(
            c for c in cards if c == card or (sight.touching(c, card) and tactics.alike(c, card, state))
        )
        for card in cards
    }


def _weigh_cards(
    tactics: Tactics, view: View, book: Playbook, cards: list[Card], deals: Deals
) -> dict[str, Prospect]:
    """What each card leads to. Every card gets its own block of lanes, and each holds the same deals."""
    blocks = {card: deals.everywhere << n * deals.width for n, card in enumerate(cards)}
    playout = tactics.replay(deals.repeated(len(blocks)), view.state)
    playout.play(LaneCards.of(*blocks.items()))
    book.finish(playout, tactics.strangers(view, playout.deals.width))
    return prospects_of(tactics, view, playout, tactics.outcomes(playout), blocks)


def prospects_of(
    tactics: Tactics, view: View, playout: Playout, outcomes: list[LaneAwards], blocks: dict[Card, Lanes]
) -> dict[str, Prospect]:
    """What each card led to, in its block of a finished playout."""
    state, side = view.state, team(view.seat)
    takings, worth = tactics.takings(playout), Worth(state, side)
    counts, prospects = ledger(playout, view), {}
    for card, block in blocks.items():
        width = block.bit_count()
        lead = (takings[side].total(block) - takings[1 - side].total(block)) / width
        parts = {name: count.total(block) / width for name, count in counts.items()}
        prospect = Prospect.of(worth, state.score, outcomes, block)
        nudge = 0 if tactics.settled(state) else tactics.taking * worth.stake * lead
        prospects[card] = prospect.noting({**parts, "takings": lead}, nudge)
    return prospects


def _with_solution(played: _Trial, view: View, solved: dict[Card, list[LaneAwards]]) -> list[_Trial]:
    """The playbook's trial and the solver's, each with its say.

    The playbook misses fine endings and the solver sees through cards, so the truth lies between them.
    """
    worth, prospects = Worth(view.state, team(view.seat)), {}
    for card, outcomes in solved.items():
        where = sum(lanes for lanes, _ in outcomes)
        scored = {award.name for _, awards in outcomes for award in awards}
        # Only a playout says where the tricks went.
        tricks = {part: gain for part, gain in played.prospects[card].parts.items() if part not in scored}
        prospects[card] = Prospect.of(worth, view.state.score, outcomes, where).noting(tricks)
    deals = where.bit_count()
    say, as_good_as = deals / (deals + EVEN_SAY), 1 / (1 / deals + 1 / played.as_good_as)
    return [replace(played, say=1 - say), _Trial(say, as_good_as, prospects)]
