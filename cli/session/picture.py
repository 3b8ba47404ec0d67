"""Everything that a front end may show or offer, as one frozen value.

A picture holds no hidden card but those of the hands that are on show, so no front end can give one away.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Self

from cli.games.game import Fact, ScoreLine
from cli.words.fanfare import Fanfare
from cli.words.scoreboard import Board
from cli.words.switches import Toggle
from cli.words.voice import Voice
from p2p.engine import Card, Rules, Trick
from p2p.engine.cards import Suit
from p2p.table.events import Said


class Stage(Enum):
    """What a session is showing: play, the curtain, a turn, a deal's score or the end."""

    WATCHING = auto()
    CURTAIN = auto()  # the keyboard is changing hands
    TURN = auto()
    SCORE = auto()
    END = auto()


@dataclass(frozen=True)
class Confirmation:
    """A second question, which must be answered yes before an action is taken."""

    question: str
    details: tuple[str, ...]
    yes: str
    no: str


@dataclass(frozen=True)
class Action:
    """Something to do: by `key` on the screen, by typing `word` under `--plain`, or by a button on a phone.

    A front end hands it to `Session.do`. One that is not `listed` works all the same.
    """

    key: str
    word: str
    label: str
    act: Callable[[], object] = field(compare=False)
    confirm: Confirmation | None = None
    listed: bool = True
    for_phones: bool = False  # a phone may do it too; otherwise it is for the device's own keyboard
    guarded: bool = True  # False only for what is harmless when it is done by mistake
    instead: tuple["Action", ...] = ()  # other answers to its `confirm`, beside yes and no


@dataclass(frozen=True)
class Alert:
    """What holds the table up. With `actions` it is a question, which `ask` may put in so many words."""

    text: str
    actions: tuple[Action, ...] = ()
    ask: str = ""


@dataclass(frozen=True)
class SeatPicture:
    """One seat. `hand` is None unless its cards are on show."""

    seat: int
    name: str
    tag: str = ""  # in words, that it is a bot's or a phone's, or is away
    held: int = 0
    hand: tuple[Card, ...] | None = None
    card: Card | None = None  # face up before it
    call: str | None = None  # what it has just said
    deals: bool = False
    moves: bool = False
    takes: bool = False  # it has won the cards that lie face up
    title: str = ""  # what it is called in this deal, such as "hakem"
    laid: bool = False  # a card of its own lies face down, and is not among those held
    hidden: Card | None = None  # that card, if its cards are on show


@dataclass(frozen=True)
class CallOption:
    """A move that is not a card."""

    move: str
    label: str
    ways_to_type: tuple[str, ...]
    card: Card | None = None  # the one that it lays face down. It is made by choosing that card in the hand.


@dataclass(frozen=True)
class TurnPicture:
    """The question that a player must answer, and the moves that would."""

    id: str  # names this question, so that a late answer cannot be taken for the next one's
    question: str
    cards: tuple[Card, ...]  # those that may be played
    calls: tuple[CallOption, ...]
    led: Card | None
    warned_of: str | None  # the move that goes through if it is made again

    @property
    def legal(self) -> tuple[str, ...]:
        return (*(call.move for call in self.calls), *self.cards)

    @property
    def by_card(self) -> dict[Card, str]:
        """Each card of the hand that can be chosen, with the move that it makes."""
        return {call.card: call.move for call in self.calls if call.card} | {c: c for c in self.cards}


@dataclass(frozen=True)
class AdvicePicture:
    """What the coach says at this turn, and the move that it points to, if any."""

    text: str
    move: str | None = None
    times_asked: int = 0  # so that the same advice is news when it is asked for again


@dataclass(frozen=True)
class ScoreSheet:
    """The score of one finished deal, and whether its deck has been verified."""

    deal: int
    lines: tuple[ScoreLine, ...]
    headline: str
    score: tuple[int, int]  # by team
    next_dealer: str
    verdict: str = ""  # once the deal has been checked against its seal
    verified: bool = False
    review: Action | None = None  # of this deal, for as long as the match is on show


@dataclass(frozen=True)
class Ending:
    """How the match ended. The figures are on the `board` alone, which a match lost by cheating lacks."""

    lines: tuple[str, ...]
    winner: int | None
    board: Board | None = None

    @property
    def remarks(self) -> tuple[str, ...]:
        """The lines that say more than the board does. The first names the winners, whom a board stars."""
        return self.lines[1:] if self.board and self.winner is not None else self.lines

    @property
    def in_full(self) -> tuple[str, ...]:
        return (*self.lines, *(self.board.lines() if self.board else ()))


@dataclass(frozen=True)
class PhoneLink:
    """An address for a phone to open, which a screen shows as a QR code."""

    title: str
    url: str
    invitation: str  # the same in one paragraph
    warning: str | None  # why a phone may be unable to open it
    connected: bool = False
    awaited: bool = False  # play cannot go on until a phone has opened it
    actions: tuple[Action, ...] = ()
    about: str = ""  # for a link that is not one seat's: what it is for


@dataclass(frozen=True)
class Reading:
    """A titled text to read."""

    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class News:
    """What is new in one picture. It is in no later one, so whatever tells it tells it once."""

    lines: tuple[str, ...] = ()
    said: Said | None = None  # the talk that `lines` quotes
    dealt: bool = False
    scored: bool = False  # `Picture.sheet` has just been drawn up
    ended: bool = False  # `Picture.ending` has just come
    reading: Reading | None = None
    bell: bool = False


NO_NEWS = News()


@dataclass(frozen=True)
class Picture:
    """A match as one audience sees it at one moment."""

    rules: Rules
    voice: Voice  # how the players are named to this audience
    places: tuple[SeatPicture, ...]  # clockwise from the bottom
    deal: int = 0
    score: tuple[int, int] = (0, 0)  # by team
    tally: tuple[int, int] = (0, 0)  # how this deal is going, in what the game counts
    seals: tuple[str, ...] = ()
    trump: Suit | None = None
    trump_settled: bool = False
    kicks: tuple[Card, ...] = ()
    pile: int = 0
    facts: tuple[Fact, ...] = ()  # whatever else the game or a feature keeps in view
    summary: tuple[str, ...] = ()  # the fields above, in sentences
    last_trick: Trick | None = None
    last_trick_of: int | None = None  # its deal, once a later one has begun

    step: int = 0  # goes up whenever play has moved on
    pause: float = 0  # seconds, at the normal pace, that a person needs to take this step in
    news: News = NO_NEWS
    recent: tuple[str, ...] = ()  # what still matters of the play so far
    notices: tuple[str, ...] = ()  # the latest talk and comings and goings, while they are fresh
    log: tuple[str, ...] = ()

    stage: Stage = Stage.WATCHING
    status: str = ""  # what is being waited for
    turn: TurnPicture | None = None
    private: bool = False  # it shows a hand that the next person at this keyboard must not see
    refusal: str = ""
    advice: AdvicePicture | None = None
    thinking: bool = False  # advice or a review is on its way
    sheet: ScoreSheet | None = None
    sheets: tuple[ScoreSheet, ...] = ()
    ending: Ending | None = None
    fanfare: Fanfare | None = None  # for one step, whose pause it lasts

    alerts: tuple[Alert, ...] = ()  # the questions first, and then the most pressing
    actions: tuple[Action, ...] = ()
    confirming: Confirmation | None = None  # while it is set, `actions` are its answers, and the last is "no"
    links: tuple[PhoneLink, ...] = ()
    switches: tuple[tuple[Toggle, bool], ...] = ()  # each is set by an action: its word, then "on" or "off"
    can_talk: bool = False
    onlookers: tuple[str, ...] = ()  # the queue first

    @property
    def bottom(self) -> SeatPicture:
        return self.places[0]

    @property
    def trump_hidden(self) -> bool:
        return self.trump is None and any(place.laid for place in self.places)

    def place(self, seat: int) -> SeatPicture:
        return next(place for place in self.places if place.seat == seat)

    @property
    def on_offer(self) -> tuple[Action, ...]:
        """Every action that can be taken now. Of two with one key or one word, the earlier is meant."""
        return (*(action for alert in self.alerts for action in alert.actions), *self.actions)

    @property
    def asking(self) -> Hashable:
        """A value that changes whenever input would mean something that it did not mean before."""
        questions = tuple(alert for alert in self.alerts if alert.actions)
        return self.confirming or (self.stage, self.bottom.seat, self.turn, questions)

    def adding(
        self, alerts: Iterable[Alert] = (), actions: Iterable[Action] = (), facts: Iterable[Fact] = ()
    ) -> Self:
        return replace(
            self,
            alerts=tuple(sorted((*self.alerts, *alerts), key=lambda alert: not alert.actions)),
            actions=(*self.actions, *actions),
            facts=(*self.facts, *facts),
        )

    def ending_with(self, line: str) -> Self:
        """This picture, with one more line in its ending."""
        assert self.ending
        return replace(self, ending=replace(self.ending, lines=(*self.ending.lines, line)))
