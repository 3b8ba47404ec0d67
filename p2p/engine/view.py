"""What one seat knows: the public state and its own hand."""

from dataclasses import dataclass
from functools import cached_property

from p2p.engine.cards import Card, cards_of, suit
from p2p.engine.names import kind
from p2p.engine.next import Play
from p2p.engine.state import IllegalMove, State
from p2p.i18n import _


@dataclass(frozen=True)
class View:
    """A deal as one seat knows it, from which its legal moves follow."""

    state: State
    seat: int
    hand: tuple[Card, ...]
    hidden: Card | None = None  # the card that this seat laid face down, while it is down and not in `hand`

    @cached_property
    def legal(self) -> tuple[str, ...]:
        """The moves open to this seat now; none when it is not its turn."""
        state = self.state
        if state.to_move != self.seat:
            return ()
        moves = []
        for call in state.calls:
            if state.call_requires(call).isdisjoint(self.hand):
                moves += [f"{call} {card}" for card in self.hand] if state.lays_card(call) else [call]
        if isinstance(state.next, Play):
            moves += filter(self._may_play, self.hand)
        return tuple(moves)

    def check(self, move: str) -> None:
        """Raise `IllegalMove`, with the reason, unless `move` is legal."""
        state, playing = self.state, isinstance(self.state.next, Play)
        is_card_in_turn = playing and state.to_move == self.seat and move in self.hand
        if self._may_play(move) if is_card_in_turn else move in self.legal:  # one card is quicker than all
            return
        if state.to_move not in (self.seat, None):
            raise IllegalMove(_("It is not your turn."))
        if playing and move == self.hidden:
            raise IllegalMove(_("That card is face down, and cannot be played until it is shown."))
        if move in state.calls or (playing and move in self.hand):
            blockers = tuple(card for card in self.hand if card in state.must_lack(move))
            if blockers:
                raise IllegalMove(state.why_not(move) or self._why_not(move, blockers[0]), blockers)
        state.check(move)
        if state.lays_card(move):
            # Translators: {call} is the word that is typed to lay a card face down, "hide".
            raise IllegalMove(_("Say which card to {call}.").format(call=move))
        raise IllegalMove(_("You do not hold that card."))

    def _may_play(self, card: Card) -> bool:
        try:
            if self.state.calls:  # one may stand in for a card that no hand is allowed to play
                self.state.check(card)
        except IllegalMove:
            return False
        return self.state.requires(card).isdisjoint(self.hand)

    def _why_not(self, move: str, blocker: Card) -> str:
        """Why a hand that holds `blocker` may not play `move`."""
        trump, held = self.state.trump, kind(blocker).one
        if self.state.must_lack(move) != cards_of(suit(blocker)):
            return _("You may not undertrump while you hold a card that is not a trump.")
        if trump and suit(blocker) != trump and not self.state.requires(f"A{trump}"):
            if self.state.requires(f"2{trump}"):
                return _("You hold {a_suit}, so you must play one, or a higher trump.").format(a_suit=held)
            return _("You hold {a_suit}, so you must play one, or a trump.").format(a_suit=held)
        return _("You hold {a_suit}, so you must play one.").format(a_suit=held)

    def to_json(self) -> dict[str, object]:
        """The view as an outside bot reads it."""
        state = self.state
        tricks = [trick.to_json() for trick in state.tricks]
        if state.trick and state.trick.cards:
            tricks.append(state.trick.to_json())
        view: dict[str, object] = {
            "game": state.rules.game.name,
            "rules": state.rules.preset.name,
            "switches": state.rules.switches,
            "seat": self.seat,
            "dealer": state.dealer,
            "score": list(state.score),
            "hand": list(self.hand),
            "trump": state.trump,
            "kicks": list(state.kicks),
            "moves": list(state.moves),
            "tricks": tricks,
            "legal": list(self.legal),
        }
        if state.full_run:
            view["run"] = list(state.run)
        if self.hidden:
            view["hidden"] = self.hidden
        return view
