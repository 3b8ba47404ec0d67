"""One phone seat of one match: its session follows the match whether or not a phone is there to be told.

The session does not wait. Each step goes out at once as a whole picture of the table, with its pause, and the
page queues them. A phone that comes back needs only the latest.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from cli.phone import messages
from cli.phone.line import Do, Goodbye, Json, Line, Move, Say
from cli.session.picture import News, Picture, Stage
from cli.session.session import Audience, Session
from cli.settings import Settings
from cli.words import phones as words
from cli.words.table import NOT_YOUR_TURN
from p2p.device.match import Match

KEPT = 40  # lines of talk, for a phone that comes back


class Guest:
    """`on_change` is told whenever the guest may have begun or ceased to be waited for."""

    def __init__(
        self, match: Match, seat: int, on_change: Callable[[], None], line: Line | None = None
    ) -> None:
        self._match, self._seat, self._on_change = match, seat, on_change
        self.line: Line | None = None
        self._talk: deque[Json] = deque(maxlen=KEPT)
        # Unless it is isolated, a name written right to left swaps places with the score that follows it.
        names = [name if name.isascii() else f"\u2068{name}\u2069" for name in match.names]
        self._session = Session(match, Settings(coach=False), Audience((seat,), guest=True, names=names))
        self._picture, self._session.on_picture = self._session.picture, self._draw
        self._session.follow()
        if line:
            self.seat_phone(line)

    @property
    def plays(self) -> bool:
        """False once the seat has been given to a bot."""
        return self._match.players[self._seat].kind == "phone"

    @property
    def connected(self) -> bool:
        return self.line is not None and self.line.open

    @property
    def to_move(self) -> bool:
        return self._picture.turn is not None

    @property
    def finished(self) -> bool:
        return self._picture.stage is Stage.END

    def door(self) -> Json:
        """What anyone who holds the link may see before sitting down."""
        return {
            "game": self._match.rules.game.title,
            "teams": words.teams(self._session.voice.names, self._seat),
        }

    def seat_phone(self, line: Line) -> None:
        self.hang_up(Goodbye.OPENED_ELSEWHERE)
        self.line, line.seated = line, True
        picture = replace(self._picture, news=News(), pause=0)
        self._send("welcome", messages.welcome(self._match, picture) | {"talk": list(self._talk)})
        self._send("step", messages.step(picture))
        self._send("notice", messages.notice(picture))

    def hang_up(self, why: Goodbye) -> None:
        if self.line:
            self.line.hang_up(why)

    def stop(self) -> None:
        self._session.stop()

    def answer(self, request: Move | Say | Do) -> None:
        session, turn = self._session, self._picture.turn
        actions = {action.word: action for action in reversed(self._picture.on_offer)}
        match request:
            case _ if not self.plays:
                self.hang_up(Goodbye.LINK_WITHDRAWN)
            case Move() if turn and request.turn == turn.id:
                session.play(request.move)
                self._refuse(session.picture.refusal, turn.id)
            case Move():
                self._refuse(NOT_YOUR_TURN)
            case Say():
                session.say(request.text)
                self._refuse(session.picture.refusal)
            case Do() if request.word in actions:
                session.do(actions[request.word])
                self._refuse(session.picture.refusal)
            case Do():
                self._refuse(words.NO_LONGER_OFFERED)

    def _draw(self, picture: Picture) -> None:
        before, self._picture, news = self._picture, picture, picture.news
        if not self.plays:
            self.hang_up(Goodbye.LINK_WITHDRAWN)
        if news.said:
            self._talk.append({"place": messages.place_of(picture, news.said.seat), "text": news.said.text})
            self._send("said", self._talk[-1])
        elif picture.step != before.step or news.lines:
            self._send("step", messages.step(picture))
        if news.reading:
            self._send("reading", {"title": news.reading.title, "lines": news.reading.lines})
        for old, new in zip(before.sheets, picture.sheets, strict=False):
            if new.deal == old.deal and new.verdict != old.verdict:
                self._send("verified", {"deal": new.deal, "verdict": new.verdict})
        if picture.advice and picture.advice != before.advice:
            self._send("hint", {"move": picture.advice.move, "text": picture.advice.text})
        if (notice := messages.notice(picture)) != messages.notice(before):
            self._send("notice", notice)
        if bool(picture.turn) != bool(before.turn):
            self._on_change()

    def _refuse(self, why: str, turn: str | None = None) -> None:
        if why:
            self._send("refused", {"text": why, "turn": turn})

    def _send(self, kind: str, message: Json) -> None:
        if self.line:
            self.line.send({"type": kind, **message})
