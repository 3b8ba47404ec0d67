"""One turn: what is asked, and what is wrong with an answer."""

from cli.games import words_for
from cli.session.feature import NotNow
from cli.session.picture import CallOption, TurnPicture
from cli.session.scene import Scene
from cli.words.table import CALL_FIRST, IF_YOU_MEAN_IT, why_illegal
from cli.words.voice import Voice
from p2p.device.events import Asked
from p2p.engine import DECK, Decide, IllegalMove
from p2p.i18n import joined


class OpenTurn:
    """A turn that waits for a person's move."""

    def __init__(self, asked: Asked, table: str) -> None:
        self.view, self._id = asked.view, f"{table}/{asked.deal}/{len(asked.view.state.moves)}"
        self._game = words_for(asked.view.state.rules)
        self._warned_of: str | None = None

    def objection(self, move: str) -> str:
        """What is wrong with a move or dangerous in it, if anything is."""
        try:
            self.view.check(move)
        except IllegalMove as refusal:
            state = self.view.state
            if move in DECK and isinstance(state.next, Decide) and not any(map(state.lays_card, state.calls)):
                return CALL_FIRST
            return why_illegal(self.view, move, refusal)
        return self._game.warning(self.view, move)

    def attempt(self, move: str) -> None:
        """Check a move before it is made.

        Raises `NotNow` if it is not to be made. A move that is only dangerous passes the second time.
        """
        objection = "" if move == self._warned_of else self.objection(move)
        self._warned_of = move if objection and move in self.view.legal else None
        if objection:
            raise NotNow(joined(objection, self._warned_of and IF_YOU_MEAN_IT))

    def picture(self, voice: Voice, scene: Scene) -> TurnPicture:
        view, game, legal = self.view, self._game, self.view.legal
        trick, hand = view.state.trick, scene.hand(view.seat)
        calls = [
            CallOption(move, game.move_name(move), game.ways_to_type(move), view.state.split(move)[1])
            for move in legal
            if move not in DECK
        ]
        return TurnPicture(
            self._id,
            game.question(voice, view),
            tuple(card for card in hand if card in legal),
            tuple(sorted(calls, key=lambda call: hand.index(call.card) if call.card in hand else len(hand))),
            trick.cards[0] if trick and trick.cards else None,
            self._warned_of,
        )
