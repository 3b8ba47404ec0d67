"""The public state of one deal, and all that four-handed trick-taking games have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Self

from p2p.engine.cards import DECK, SEATS, Card, Suit, cards_of, seat_after, suit, team
from p2p.engine.next import DealOut, Decide, Next, Over, Play, TurnUp, Uncover
from p2p.engine.rules import Rules
from p2p.engine.trick import Trick
from p2p.i18n import _, either


class IllegalMove(Exception):
    """The rules forbid this move now. `blockers` are the cards in hand that make it illegal, if any."""

    def __init__(self, reason: str, blockers: tuple[Card, ...] = ()) -> None:
        super().__init__(reason)
        self.blockers = blockers


@dataclass(frozen=True)
class Award:
    """Points scored, under the players' name for them, with the card that earned them if one did."""

    name: str
    team: int
    points: int
    card: Card | None = None


@dataclass(frozen=True)
class State(ABC):
    """Everything about a deal that all four players know. It never holds a hidden card.

    Whoever runs the deal reads `next`, does that, and reports it with `dealt`, `turned`, `uncovered` or
    `after`. A game is a subclass that fills in the `on_…` methods, each of which returns the new state.
    """

    rules: Rules
    dealer: int
    score: tuple[int, int] = (0, 0)
    next: Next = field(default_factory=Over)
    top: int = 0  # the first deck position not yet dealt or turned up
    hand_size: int = 0  # how many cards each seat has been dealt in all
    trump: Suit | None = None
    kicks: tuple[Card, ...] = ()
    moves: tuple[str, ...] = ()
    tricks: tuple[Trick, ...] = ()  # the finished ones
    trick: Trick | None = None  # the one being played, which may have no card yet
    tricks_won: tuple[int, int] = (0, 0)
    awards: tuple[Award, ...] = ()
    _: KW_ONLY  # so that a game's own fields keep their places
    run: tuple[int, int] = (0, 0)  # hands won in a row, where the rules count them
    hider: int | None = None  # the seat that laid a card face down
    shown: Card | None = None  # that card, once it has been uncovered and has gone back to the hider's hand

    @property
    def eldest(self) -> int:
        return seat_after(self.dealer)

    @property
    def over(self) -> bool:
        return isinstance(self.next, Over)

    @property
    def winner(self) -> int | None:
        """The team that has won the match."""
        return next((side for side in (0, 1) if self.score[side] >= self.rules.target), None)

    @property
    def decided(self) -> bool:
        """Whether everyone can see that no play of the cards that are left could change the deal's score."""
        return False

    @property
    def to_move(self) -> int | None:
        return self.next.seat if isinstance(self.next, Decide | Play) else None

    @property
    def face_down(self) -> bool:
        """Whether the hider's card is still down, and so in nobody's hand."""
        return self.hider is not None and self.shown is None

    @property
    def full_run(self) -> int | None:
        """The length at which a `run` scores; None where the rules keep none."""
        return None

    @property
    def calls(self) -> tuple[str, ...]:
        """What the seat to move may say, given the right hand. A game may offer some in place of a card."""
        return self.next.options if isinstance(self.next, Decide) else ()

    @property
    def pile(self) -> int:
        """Tricks that have been won but not yet collected."""
        return len(self.tricks) - sum(self.tricks_won)

    @property
    def plays(self) -> list[tuple[int, Card]]:
        """Every card played so far, in order, with its seat."""
        tricks = (*self.tricks, self.trick) if self.trick else self.tricks
        return [play for trick in tricks for play in trick.plays]

    @cached_property
    def seen(self) -> frozenset[Card]:
        """The cards that everyone knows to be in nobody's hand."""
        return frozenset(self.kicks).union(*(trick.cards for trick in (*self.tricks, self.trick) if trick))

    def requires(self, card: Card) -> frozenset[Card]:
        """The cards that a player must *not* hold to play `card` now. By default: follow suit."""
        if not self.trick or not self.trick.cards or suit(card) == suit(self.trick.cards[0]):
            return frozenset()
        return cards_of(suit(self.trick.cards[0]))

    def call_requires(self, call: str) -> frozenset[Card]:
        """The cards that a player must *not* hold to make one of `calls`."""
        return frozenset()

    def must_lack(self, move: str) -> frozenset[Card]:
        """What any move requires, be it a card or a call."""
        call = self.split(move)[0]
        return self.call_requires(call) if call in self.calls else self.requires(move)

    def why_not(self, move: str) -> str | None:
        """Why a hand that holds some of `must_lack` may not make `move`, if following suit is not why."""
        return None

    def lays_card(self, call: str) -> bool:
        """Whether this call lays a card face down. Its player names one, "hide 7H"; the rest hear "hide"."""
        return False

    def split(self, move: str) -> tuple[str, Card | None]:
        """The part of a move that everyone hears, and the card that it lays face down."""
        call, _space, card = move.partition(" ")
        return (call, card) if self.lays_card(call) and card in DECK else (move, None)

    def moves_with(self, laid: Card) -> tuple[str, ...]:
        """`moves` in full, for someone who knows the card that was laid face down."""
        return tuple(f"{move} {laid}" if self.lays_card(move) else move for move in self.moves)

    def next_deal(self) -> State:
        """The start of the deal after this one, with all that carries over: the score and the run."""
        if not isinstance(self.next, Over) or self.next.next_dealer is None:
            raise ValueError("only a deal that is over, in a match that is not, has a next one")
        return self.rules.start(self.next.next_dealer, self.score, self.run)

    # What the runner of the deal reports.

    def dealt(self) -> Self:
        """The state once the cards that `next` named have been dealt."""
        assert isinstance(self.next, DealOut)
        each = len(self.next.positions[0])
        return replace(self, top=self.top + 4 * each, hand_size=self.hand_size + each).on_dealt()

    def turned(self, card: Card) -> Self:
        """The state once the position that `next` named has been turned up, and shows `card`."""
        assert isinstance(self.next, TurnUp)
        return replace(self, top=self.top + 1, kicks=(*self.kicks, card)).on_turned(card)

    def uncovered(self, card: Card) -> Self:
        """The state once the face-down card is seen to be `card`, which `moves` can then name."""
        assert isinstance(self.next, Uncover)
        return replace(self, shown=card, moves=self.moves_with(card)).on_uncovered(card)

    def after(self, move: str) -> Self:
        """The state once the seat to move has made `move`.

        Only what is public is checked here; see `View.check`.
        """
        self.check(move)
        move = self.split(move)[0]
        if move not in self.calls:
            return self._played(move)
        hider = self.to_move if self.lays_card(move) else self.hider
        return replace(self, moves=(*self.moves, move), hider=hider).on_decision(move)

    def check(self, move: str) -> None:
        """Raise `IllegalMove` if no hand at all could make `move` now."""
        if self.split(move)[0] in self.calls:
            return
        match self.next:
            case Decide(options=(only,)):
                raise IllegalMove(_("You must first say {call}.").format(call=only))
            case Decide(options=options):
                raise IllegalMove(_("You must choose first: {calls}.").format(calls=either(options)))
            case Play() if move not in DECK:
                raise IllegalMove(_("Play has started, so you must play a card."))
            case Play() if move in self.seen:
                raise IllegalMove(_("That card has already been played or turned up."))
            case DealOut() | TurnUp() | Uncover():
                raise IllegalMove(_("The cards are still being dealt."))
            case Over():
                raise IllegalMove(_("The deal is over."))

    def thrown_in(self) -> Self:
        """End the deal undecided. Points already scored stand, and the same dealer deals afresh."""
        return self.finish(self.dealer)

    def _played(self, card: Card) -> Self:
        assert self.trick
        leader, cards, moves = self.trick.leader, (*self.trick.cards, card), (*self.moves, card)
        trick = Trick(leader, cards)
        if len(cards) < 4:
            return replace(self, moves=moves, trick=trick, next=Play(seat_after(leader, len(cards))))
        winner = trick.best(self.trump)[0]
        tricks = (*self.tricks, Trick(leader, cards, winner))
        return replace(self, moves=moves, tricks=tricks, trick=None).on_trick(winner)

    # What a game fills in.

    @abstractmethod
    def on_start(self) -> Self: ...

    @abstractmethod
    def on_dealt(self) -> Self: ...

    def on_turned(self, card: Card) -> Self:
        raise NotImplementedError("a game that turns cards up must say what follows")

    def on_uncovered(self, card: Card) -> Self:
        raise NotImplementedError("a game that uncovers a card must say what follows")

    def on_decision(self, move: str) -> Self:
        raise NotImplementedError("a game that asks for decisions must say what follows")

    @abstractmethod
    def on_trick(self, winner: int) -> Self: ...

    @abstractmethod
    def forfeit(self, absent_team: int) -> Self:
        """End the deal because a player of `absent_team` was dropped in the middle of it."""

    # The pieces that games build those from.

    def deal_out(self, *packets: int) -> Self:
        """Deal from the top, eldest first, once round the table for each packet size."""
        positions: list[list[int]] = [[] for _ in SEATS]
        top = self.top
        for packet in packets:
            for place in SEATS:
                positions[seat_after(self.eldest, place)] += range(top, top + packet)
                top += packet
        return replace(self, next=DealOut(tuple(map(tuple, positions))))

    def turn_up(self) -> Self:
        return replace(self, next=TurnUp(self.top))

    def uncover(self) -> Self:
        assert self.hider is not None
        return replace(self, next=Uncover(self.hider))

    def ask(self, seat: int, *options: str) -> Self:
        return replace(self, next=Decide(seat, options))

    def with_trump(self, trump: Suit) -> Self:
        return replace(self, trump=trump)

    def lead(self, seat: int) -> Self:
        return replace(self, trick=Trick(seat), next=Play(seat))

    def play_on(self) -> Self:
        """Go back to the trick that a call interrupted."""
        assert self.trick
        return replace(self, next=Play(seat_after(self.trick.leader, len(self.trick.cards))))

    def collect(self, seat: int) -> Self:
        """Give every uncollected trick to this seat's team."""
        return replace(self, tricks_won=_add(self.tricks_won, team(seat), self.pile))

    def award(self, *awards: Award) -> Self:
        """Score in order, stopping the instant that a team has won the match."""
        state = self
        for award in awards:
            if state.winner is None:
                score = _add(state.score, award.team, award.points)
                state = replace(state, score=score, awards=(*state.awards, award))
        return state

    def finish(self, next_dealer: int) -> Self:
        return replace(self, next=Over(next_dealer) if self.winner is None else Over(winner=self.winner))


def _add(tally: tuple[int, int], side: int, amount: int) -> tuple[int, int]:
    return (tally[0], tally[1] + amount) if side else (tally[0] + amount, tally[1])
