"""One turn: what is asked, and what is wrong with an answer."""

from cli.games import words_for
from cli.session.picture import Call, Turn
from cli.session.scene import Scene
from cli.words.table import CALL_FIRST, IF_YOU_MEAN_IT, why_illegal
from cli.words.voice import Voice
from p2p.engine import DECK, Decide, IllegalMove, View


class OpenTurn:
    def __init__(self, view: View, turn_id: str) -> None:
        self.view, self._id = view, turn_id
        self._game = words_for(view.state.rules)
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

    def attempt(self, move: str) -> str:
        """Why the move is not to be made, or nothing. One that is only dangerous passes the second time."""
        objection, meant = self.objection(move), move == self._warned_of
        self._warned_of = None
        if meant:
            return ""
        if objection and move in self.view.legal:
            self._warned_of = move
            return f"{objection} {IF_YOU_MEAN_IT}"
        return objection

    def picture(self, voice: Voice, scene: Scene) -> Turn:
        view, game, legal = self.view, self._game, self.view.legal
        trick, hand = view.state.trick, scene.hand(view.seat)
        calls = [
            Call(move, game.move_name(move), game.ways_to_type(move), view.state.split(move)[1])
            for move in legal
            if move not in DECK
        ]
        return Turn(
            self._id,
            game.question(voice, view),
            tuple(card for card in hand if card in legal),
            tuple(sorted(calls, key=lambda call: hand.index(call.card) if call.card in hand else len(hand))),
            trick.cards[0] if trick and trick.cards else None,
            self._warned_of,
        )
