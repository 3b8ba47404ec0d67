"""What lies on the table, as far as the events shown so far have got, and the picture of that."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

from cli.games import words_for
from cli.session.picture import Picture, ScoreSheet, SeatPicture
from cli.words import table as words
from cli.words.cards import sort_hand
from cli.words.events import deals_next
from cli.words.phrases import tag
from cli.words.voice import Voice
from p2p.device.events import Event, Rewound, Waiting
from p2p.engine import DECK, Card, Over, Rules, State, Trick
from p2p.engine.cards import SEATS
from p2p.table import events
from p2p.table.events import Committed, DealOver, Dealt, Kicked, Moved, Shown


@dataclass(frozen=True)
class Scene:
    """The cards on the table so far.

    `open_seats` are the seats whose cards may be shown here. No other hand is ever kept.
    """

    rules: Rules
    open_seats: tuple[int, ...]
    deal: int = 0
    state: State | None = None
    hands: Mapping[int, tuple[Card, ...]] = field(default_factory=dict)  # all that each was dealt
    hidden: Mapping[int, Card] = field(default_factory=dict)  # an open seat's card, while it is face down
    face_up: Mapping[int, Card] = field(default_factory=dict)  # the trick or the cut, by seat
    taker: int | None = None  # who has won the cards that lie face up
    calls: Mapping[int, str] = field(default_factory=dict)  # what each seat has said since the last card
    seals: tuple[bytes, ...] = ()
    last_trick: Trick | None = None
    last_trick_of: int = 0  # its deal, which it outlasts
    away: tuple[int, ...] = ()
    dropped: frozenset[int] = frozenset()

    def after(self, event: Event) -> "Scene":
        scene = self
        if isinstance(event, Committed | Dealt | Kicked | Moved | Shown | DealOver):
            scene = replace(scene, deal=event.deal, state=event.state)
        match event:
            case events.Cut(dealer, rounds):
                cards = {seat: card for cut in rounds for seat, card in cut.items()}
                return replace(scene, face_up=cards, taker=dealer)
            case events.Rejoined(so_far=so_far) | Rewound(so_far=so_far):
                scene = reduce(Scene.after, so_far, Scene(self.rules, self.open_seats, away=self.away))
                return scene if scene.taker is None else scene.swept()
            case Committed(commitments=seals):
                return replace(scene.swept(), hands={}, hidden={}, calls={}, seals=seals)
            case Dealt():
                hands = {seat: hand for seat, hand in event.hands.items() if seat in self.open_seats}
                hidden = {seat: card for seat, card in event.hidden.items() if seat in self.open_seats}
                hands |= {seat: (*hands[seat], card) for seat, card in hidden.items()}
                return replace(scene, hands=hands, hidden=hidden)
            case Shown():
                return replace(scene, hidden={})
            case Moved(deal, state, move=move) if move in DECK:
                trick = state.trick if state.trick and state.trick.cards else state.tricks[-1]
                if trick.winner is not None:
                    scene = replace(scene, last_trick=trick, last_trick_of=deal)
                return replace(scene, face_up=dict(trick.plays), taker=trick.winner, calls={})
            case Moved(seat=seat, move=move):
                return replace(scene, calls={**scene.calls, seat: move})
            case Waiting(seats, answering):
                return replace(scene, away=() if answering else seats)
            case events.Dropped(seats=seats):
                return replace(scene, dropped=self.dropped.union(seats))
            case events.Returned(seats=seats):
                return replace(scene, dropped=self.dropped.difference(seats))
            case events.Seated(seat=seat):
                return replace(scene, dropped=self.dropped - {seat})
        return scene

    def chose(self, seat: int, move: str) -> "Scene":
        """The scene once a seat here has chosen a move.

        Its event will not say which card a move lays face down, but whoever made the move knows.
        """
        card = self.state.split(move)[1] if self.state else None
        return replace(self, hidden={seat: card}) if card and seat in self.open_seats else self

    def swept(self) -> "Scene":
        """The scene with the face-up cards cleared away."""
        return replace(self, face_up={}, taker=None)

    def hand(self, seat: int) -> tuple[Card, ...]:
        """The cards that an open seat still holds."""
        gone = {self.hidden.get(seat), *(self.state.seen if self.state else ())}
        return sort_hand(card for card in self.hands.get(seat, ()) if card not in gone)

    def picture(self, voice: Voice, bottom: int, shown: Collection[int], kinds: Mapping[int, str]) -> Picture:
        """The facts alone. `shown` are the hands to show, and `kinds` says who plays each seat."""
        game, state = words_for(self.rules), self.state
        away = {seat: "away" for seat in self.away if kinds.get(seat) != "bot"}
        kinds = {**kinds, **dict.fromkeys(self.dropped, "bot"), **away}
        seats = sorted(SEATS, key=lambda seat: place_of(seat, bottom, self.rules))
        places = tuple(self._place(voice, seat, seat in shown, kinds.get(seat, "human")) for seat in seats)
        if state is None:
            return Picture(self.rules, voice, places, summary=(words.NOT_BEGUN,))
        trump, tally = game.likely_trump(state), game.tally(state)
        return Picture(
            self.rules,
            voice,
            places,
            deal=self.deal,
            score=state.score,
            tally=tally,
            seals=tuple(seal.hex() for seal in self.seals),
            trump=trump,
            trump_settled=state.trump is not None,
            kicks=state.kicks,
            pile=state.pile,
            facts=tuple(game.facts(voice, state)),
            summary=tuple(words.summary(voice, state, trump, game.tally_name, tally)),
            last_trick=self.last_trick,
            last_trick_of=self.last_trick_of if 0 < self.last_trick_of < self.deal else None,
        )

    def _place(self, voice: Voice, seat: int, shown: bool, kind: str) -> SeatPicture:
        state, name, call = self.state, voice.names[seat], self.calls.get(seat)
        laid = state is not None and state.face_down and state.hider == seat
        return SeatPicture(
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


def score_sheet(voice: Voice, over: DealOver) -> ScoreSheet:
    state, game = over.state, words_for(over.state.rules)
    dealer = state.next.next_dealer if isinstance(state.next, Over) else None
    lines, then = tuple(game.score_lines(voice, over)), "" if dealer is None else deals_next(voice, dealer)
    return ScoreSheet(over.deal, lines, game.headline(voice, over), state.score, then)


def place_of(seat: int, bottom: int, rules: Rules) -> int:
    """Where a seat is drawn, clockwise from the bottom, so that play runs in the game's own direction."""
    return (seat - bottom if rules.preset.clockwise else bottom - seat) % 4
