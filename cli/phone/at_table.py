"""One match as one page follows it, from a seat or as an onlooker.

The session does not wait. Each step goes out at once as a whole picture of the table, with its pause, and the
page queues them. A page that comes back needs only the latest.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cli.phone import messages
from cli.phone.line import Json, Move
from cli.session.feature import Feature
from cli.session.picture import Action, News, Picture
from cli.session.session import Audience, Session
from cli.settings import Settings
from cli.words.table import NOT_YOUR_TURN
from p2p.device.match import Match


class AtTable:
    """`on_turn` is told when this seat's turn begins or ends. `play`, `say` and `do` return any refusal."""

    def __init__(
        self,
        match: Match,
        seat: int | None,
        settings: Settings,
        features: Sequence[Feature],
        send: Callable[[Json], None],
        on_turn: Callable[[], None],
    ) -> None:
        self.match, self.seat, self._send, self._on_turn = match, seat, send, on_turn
        audience = Audience(() if seat is None else (seat,), guest=True, names=messages.isolated(match.names))
        self._session = Session(match, settings, audience, features)
        self._session.follow()
        self.picture, self._session.on_picture = self._session.picture, self._draw

    def as_it_stands(self) -> list[Json]:
        picture = replace(self.picture, news=News(), pause=0)
        return [
            messages.welcome(self.match, self._session.voice, picture),
            messages.step(picture),
            messages.notice(picture),
            messages.switches(picture),
        ]

    def stop(self) -> None:
        self._session.stop()

    def play(self, request: Move) -> str:
        if not (turn := self.picture.turn) or request.turn != turn.id:
            return NOT_YOUR_TURN
        self._session.play(request.move)
        return self.picture.refusal

    def say(self, text: str) -> str:
        self._session.say(text)
        return self.picture.refusal

    def do(self, action: Action) -> str:
        """The page has asked any second question already."""
        self._session.do(replace(action, confirm=None))
        return self.picture.refusal

    def _draw(self, picture: Picture) -> None:
        before, self.picture, news = self.picture, picture, picture.news
        if news.said:
            self._send(messages.said_at_table(picture, news.said))
        elif picture.step != before.step or news.lines or _looks(picture) != _looks(before):
            self._send(messages.step(picture))
        if news.reading:
            self._send(messages.reading(news.reading))
        for old, new in zip(before.sheets, picture.sheets, strict=False):
            if new.deal == old.deal and new.verdict != old.verdict:
                self._send(messages.verified(new))
        if picture.turn and picture.advice and picture.advice != before.advice:
            self._send(messages.hint(picture.turn, picture.advice))
        for message in (messages.notice, messages.switches):
            if message(picture) != message(before):
                self._send(message(picture))
        if news.bell and picture.step == before.step:  # a turn buzzes when the page comes to show it
            self._send({"type": "buzz", "text": ""})
        if bool(picture.turn) != bool(before.turn):
            self._on_turn()


def _looks(picture: Picture) -> object:
    """What can change on the table without play having moved on."""
    return picture.places, picture.facts, messages.offers(picture)
