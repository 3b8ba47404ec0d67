"""A lesson being played: an open deal in which everyone keeps to a plan for as long as it lasts."""

from cli.games import words_for
from cli.games.lesson import TEACHERS, LessonMove, LessonPlan
from cli.session.open_match import OpenMatch, WrittenDeal
from cli.words import coach as words
from p2p.device.players import Player
from p2p.engine import IllegalMove, Rules, View


class Lesson(OpenMatch):
    """An open deal that follows a `LessonPlan`. `afterwards` is what the learner is offered at the end."""

    def __init__(self, rules: Rules, plan: LessonPlan, name: str, afterwards: str) -> None:
        learner = Player("human", words.LEARNER if name in TEACHERS else name)
        super().__init__(
            WrittenDeal(rules, plan.dealer, (0, 0), plan.deck, ()),
            [learner, *(Player("bot", teacher, "easy") for teacher in TEACHERS)],
        )
        self.plan, self.afterwards, self.allows_practice = plan, afterwards, False

    def planned(self, view: View) -> LessonMove | None:
        """The plan's move for this turn, or None once the plan has run out."""
        made, moves = len(view.state.moves), self.plan.moves
        return moves[made] if made < len(moves) else None

    def play(self, seat: int, move: str) -> None:
        asked = self._feed.asked
        planned = self.planned(asked.view) if asked and move in asked.view.legal else None
        if planned and move != planned.move:
            raise IllegalMove(words.KEEP_TO_IT.format(move=words_for(self.rules).move_name(planned.move)))
        super().play(seat, move)

    def _ask(self, deal: int, view: View) -> None:
        if view.seat not in self.humans and (planned := self.planned(view)):
            self._move(view, planned.move)
        else:
            super()._ask(deal, view)
