"""What lies on the table, as far as the events shown so far have got, and the picture of that."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from cli.games import words_for
from cli.session.picture import LastTrick, Picture, Place, ScoreSheet, SheetLine, Side
from cli.words import table as words
from cli.words.cards import sort_hand
from cli.words.events import deals_next
from cli.words.phrases import tag
from cli.words.voice import Voice
from p2p.device.events import Event, Rewound
from p2p.engine import DECK, Card, Over, Rules, State, Trick
from p2p.engine.cards import SEATS, partner, suit
from p2p.table.events import Committed, Cut, DealOver, Dealt, Kicked, Moved, Rejoined, Shown

T = TypeVar("T")


@dataclass(frozen=True)
class Scene:
    """`open_seats` are the seats whose cards may be shown here. No other hand is ever kept."""

    rules: Rules
    open_seats: tuple[int, ...]
    deal: int = 0
    state: State | None = None
    hands: Mapping[int, tuple[Card, ...]] = field(default_factory=dict)
    hidden: Mapping[int, Card] = field(default_factory=dict)  # an open seat's card, while it is face down
    face_up: Mapping[int, Card] = field(default_factory=dict)  # the trick or the cut, by seat
    taker: int | None = None  # who has won the cards that lie face up
    calls: Mapping[int, str] = field(default_factory=dict)  # what each seat has said since the last card
    seals: tuple[bytes, ...] = ()
    last_trick: tuple[int, Trick] | None = None  # with its deal, which it outlasts

    def after(self, event: Event) -> Self:
        scene = self
        if isinstance(event, Committed | Dealt | Kicked | Moved | Shown | DealOver):
            scene = replace(scene, deal=event.deal, state=event.state)
        match event:
            case Cut(dealer, rounds):
                cards = {seat: card for cut in rounds for seat, card in cut.items()}
                return replace(scene, face_up=cards, taker=dealer)
            case Rejoined() | Rewound():
                return type(self)(self.rules, self.open_seats)
            case Committed(commitments=seals):
                return replace(scene.swept(), hands={}, hidden={}, calls={}, seals=seals)
            case Dealt(hands=hands, hidden=hidden):
                return replace(scene, hands=self._open(hands), hidden=self._open(hidden))
            case Shown(state=state, card=card):
                hands = {s: (*hand, card) if s == state.hider else hand for s, hand in self.hands.items()}
                return replace(scene, hands=hands, hidden={})
            case Moved(deal, state, move=move) if move in DECK:
                trick = state.trick if state.trick and state.trick.cards else state.tricks[-1]
                last = scene.last_trick if trick.winner is None else (deal, trick)
                return replace(
                    scene, face_up=dict(trick.plays), taker=trick.winner, calls={}, last_trick=last
                )
            case Moved(seat=seat, move=move):
                return replace(scene, calls={**scene.calls, seat: move})
        return scene

    def chose(self, seat: int, move: str) -> Self:
        """Its event will not say which card a move lays face down, but whoever made the move knows."""
        card = self.state.split(move)[1] if self.state else None
        return replace(self, hidden=self._open({seat: card})) if card else self

    def _open(self, by_seat: Mapping[int, T]) -> dict[int, T]:
        return {seat: by_seat[seat] for seat in self.open_seats if seat in by_seat}

    def swept(self) -> Self:
        return replace(self, face_up={}, taker=None)

    def hand(self, seat: int) -> tuple[Card, ...]:
        """The cards that an open seat still holds, sorted."""
        if self.state is None:
            return ()
        hidden = self.hidden.get(seat)
        held = (card for card in set(self.hands.get(seat, ())) - self.state.seen if card != hidden)
        return sort_hand(held, suit(hidden) if hidden else words_for(self.rules).likely_trump(self.state))

    def picture(self, voice: Voice, bottom: int, shown: Collection[int], kinds: Mapping[int, str]) -> Picture:
        """The facts alone. `shown` are the hands to show, and `kinds` says who plays each seat."""
        game, state = words_for(self.rules), self.state
        score, tally = (state.score, game.tally(state)) if state else ((0, 0), (0, 0))
        first = voice.you or 0
        sides = tuple(
            Side(
                seat % 2,
                (voice.subject(seat), voice.subject(partner(seat))),
                score[seat % 2],
                tally[seat % 2],
                game.tally_words(tally[seat % 2]),
            )
            for seat in (first, (first + 1) % 2)
        )
        seats = sorted(SEATS, key=lambda seat: place_of(seat, bottom, self.rules))
        places = tuple(self._place(voice, seat, seat in shown, kinds.get(seat, "human")) for seat in seats)
        picture = Picture(self.rules, places, sides, game.tally_name, voice.you, summary=(words.NOT_BEGUN,))
        if state is None:
            return picture
        trump = game.likely_trump(state)
        summary = [
            f"{words.match_score(voice, score)} {game.tally_name}: {voice.standing(tally)}.",
            words.dealer_and_trump(voice, state, trump),
        ]
        if state.trick and state.trick.cards:
            summary.append(words.this_trick(voice, state.trick))
        return replace(
            picture,
            deal=self.deal,
            seals=tuple(seal.hex() for seal in self.seals),
            trump=trump,
            trump_settled=state.trump is not None,
            kicks=state.kicks,
            pile=state.pile,
            facts=tuple(game.facts(voice, state)),
            summary=tuple(summary),
            last_trick=self._last_trick(voice),
        )

    def _place(self, voice: Voice, seat: int, shown: bool, kind: str) -> Place:
        state, name, call = self.state, voice.names[seat], self.calls.get(seat)
        laid = state is not None and state.face_down and state.hider == seat
        return Place(
            seat,
            name,
            tag(name, kind),
            held=state.hand_size - sum(by == seat for by, _ in state.plays) - laid if state else 0,
            hand=self.hand(seat) if shown else None,
            card=self.face_up.get(seat),
            call=call and words_for(self.rules).move_name(call),
            deals=state is not None and state.dealer == seat,
            moves=state is not None and state.to_move == seat and self.taker is None,
            takes=seat == self.taker,
            title=words_for(self.rules).title(state, seat) if state else "",
            laid=laid,
            hidden=self.hidden.get(seat) if shown else None,
        )

    def _last_trick(self, voice: Voice) -> LastTrick | None:
        if self.last_trick is None:
            return None
        deal, trick = self.last_trick
        assert trick.winner is not None
        of_deal = None if deal == self.deal else deal
        sentence = words.last_trick(voice, trick, of_deal)
        return LastTrick(tuple(trick.plays), trick.winner, voice.who(trick.winner), sentence, of_deal)


def score_sheet(voice: Voice, over: DealOver) -> ScoreSheet:
    state, game = over.state, words_for(over.state.rules)
    lines = tuple(
        SheetLine(
            line.name,
            line.why,
            line.team,
            line.points,
            "" if line.team is None else voice.side(line.team),
            words.scored(voice, line.name, line.why, line.team, line.points),
        )
        for line in game.score_lines(voice, over)
    )
    dealer = state.next.next_dealer if isinstance(state.next, Over) else None
    standing, then = (
        words.match_score(voice, state.score),
        "" if dealer is None else deals_next(voice, dealer),
    )
    return ScoreSheet(over.deal, lines, game.headline(voice, over), state.score, standing, then)


def place_of(seat: int, bottom: int, rules: Rules) -> int:
    """Where a seat is drawn, clockwise from the bottom, so that play runs in the game's own direction."""
    return (seat - bottom if rules.preset.clockwise else bottom - seat) % 4
