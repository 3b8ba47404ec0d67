"""How the bots play Court Piece."""

from collections.abc import Iterator
from random import Random

from p2p.bots import calling, endgame
from p2p.bots.deals import Deals
from p2p.bots.lanes import LaneCount
from p2p.bots.pile import PilePlayout, collected
from p2p.bots.playbook import Playbook
from p2p.bots.playout import Playout
from p2p.bots.prospect import LaneAwards, Prospect
from p2p.bots.tactics import Tactics, Tell
from p2p.engine import Award, Card, State, View
from p2p.engine.court_piece import MAJORITY, CourtPiece

ENDGAME = 5  # tricks


class CourtPieceTactics(Tactics):
    """What the search needs to know of Court Piece: its playouts, its calls and its scoring."""

    taking = 0.03
    suspect = 0.05

    def variety(self, state: State) -> str:
        assert isinstance(state, CourtPiece)
        return "double-sir" if state.region.piles_up else "single-sir"

    def playout(self, deals: Deals, state: State) -> Playout:
        assert isinstance(state, CourtPiece)
        return PilePlayout(deals, state) if state.region.piles_up else Playout(deals, state)

    def outcomes(self, playout: Playout) -> list[LaneAwards]:
        state, everywhere = playout.state, playout.everywhere
        assert isinstance(state, CourtPiece)
        region, to_team_1 = state.region, collected(playout)
        outcomes: list[LaneAwards] = []
        for side, tricks in enumerate(([everywhere ^ lanes for lanes in to_team_1], to_team_1)):
            won = LaneCount.of(tricks).over(MAJORITY - 1)
            court = won if region.courts else 0
            for lanes in tricks if region.plays_on else tricks[:MAJORITY]:
                court &= lanes
            hand, whole = _awards(state, side)
            outcomes += [(won ^ court, (hand,)), (court, (whole,))]
        return outcomes

    def solved(
        self, state: State, deals: Deals, cards: list[Card], effort: int
    ) -> dict[Card, list[LaneAwards]]:
        """The exact outcomes of each card in an endgame, or none if it cannot be solved.

        The solver knows a plain pile, but no rule that holds one back.
        """
        assert isinstance(state, CourtPiece)
        played, region, rules = len(state.tricks), state.region, state.rules
        held_back = region.piles_up and (rules["ace-rule"] or played + 1 < int(rules["first-collect"]))
        if played < 13 - ENDGAME or state.face_down or held_back:
            return {}
        (our_hand, our_court), (their_hand, their_court) = _awards(state, 0), _awards(state, 1)
        (ours, theirs), endings = state.tricks_won, {0: their_hand, MAJORITY: our_hand}  # by team 0's tricks
        if region.courts and not ours:
            endings |= {0: their_court, 1: their_hand}
        if region.courts and not theirs:
            endings[13] = our_court
        marks = sorted(endings)
        races = [(mark - ours, state.pile if region.piles_up else None) for mark in marks[1:]]
        return {
            card: [(lanes, (endings[mark],)) for lanes, mark in zip(found, marks, strict=True)]
            for card, found in endgame.solve(state, deals, races, cards, effort).items()
        }

    def takings(self, playout: Playout) -> tuple[LaneCount, LaneCount]:
        to_team_1 = collected(playout)
        return LaneCount.of(playout.everywhere ^ lanes for lanes in to_team_1), LaneCount.of(to_team_1)

    def settled(self, state: State) -> bool:
        assert isinstance(state, CourtPiece)
        court_possible = state.region.courts and 0 in state.tricks_won
        return max(state.tricks_won) >= MAJORITY and not court_possible

    def alike(self, one: Card, other: Card, state: State) -> bool:
        return not (state.rules.get("ace-rule") and "A" in (one[0], other[0]))

    def bid(self, view: View) -> str:
        return calling.rule_of_thumb(view)

    def weigh_bids(self, view: View, book: Playbook, deals: int, rng: Random) -> dict[str, Prospect]:
        return calling.weigh(self, view, book, deals, rng)

    def bid_tells(self, deals: Deals, state: State) -> Iterator[Tell]:
        return calling.tells(deals, state)


def _awards(state: CourtPiece, side: int) -> tuple[Award, Award]:
    """The two awards that this team could win: for a plain hand, and for a court."""
    hand, court = state.points_for(side)  # `Worth` knows what a hand that scores nothing does to the run
    return Award("hand", side, hand), Award("court", side, court)
