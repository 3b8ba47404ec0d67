"""One person with a phone, who follows the room and its matches whether or not the phone is there.

Their session does not wait. Each step goes out at once, and the page queues them. A page that comes back
needs only the latest.
"""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from cli.phone import messages
from cli.phone.in_lobby import InLobby
from cli.phone.links import GuestLink
from cli.phone.page_socket import (
    ActionRequest,
    Goodbye,
    Json,
    MoveRequest,
    PageHello,
    PageRequest,
    PageSocket,
    TalkRequest,
)
from cli.session.feature import Feature
from cli.session.picture import Action, Picture, Stage
from cli.session.playback import Audience
from cli.session.session import Session
from cli.settings import Settings
from cli.words import phones as words
from cli.words.table import IF_YOU_MEAN_IT, NOT_YOUR_TURN
from p2p.device.match import Match
from p2p.i18n import joined
from p2p.rate import TokenBucket
from p2p.room.room import Room
from p2p.text import MAX_TALK, clean

KEPT = 40  # lines of talk, and answers, for a page that comes back


class Guest:
    """One person's phone, with the sockets that are open to it.

    With no `name` it is a television, which has no say, and which several pages may show at once.

    `on_change` is told whenever the guest may have begun or ceased to be waited for.
    """

    def __init__(self, number: int, name: str | None, link: GuestLink, on_change: Callable[[], None]) -> None:
        self.number, self.name, self.link = number, name, link
        self._on_change = on_change
        self.session: Session | None = None
        self.seat: int | None = None  # in the latest match, even if a bot is playing it for them
        self.lobby: InLobby | None = None
        self.sockets: list[PageSocket] = []
        self._settings = Settings(coach=False)
        self._talk: deque[Json] = deque(maxlen=KEPT)
        self._answers: deque[Json] = deque(maxlen=KEPT)
        self._allowance = TokenBucket(per_second=10, burst=60)
        self._last_seen = time.monotonic()
        self.finished_at = float("-inf")  # when its latest match came to its end on show

    @property
    def connected(self) -> bool:
        return any(socket.open for socket in self.sockets)

    @property
    def away_for(self) -> float:
        """How many seconds the phone has been away. Being given a seat starts the count again."""
        since = max(self._last_seen, self.lobby.seated_at if self.lobby else 0)
        return 0 if self.connected else time.monotonic() - since

    @property
    def to_move(self) -> bool:
        return self.session is not None and self._sent.turn is not None

    @property
    def finished(self) -> bool:
        return self.session is not None and self._sent.stage is Stage.END

    @property
    def plays(self) -> bool:
        """Whether the match under way needs this guest's moves."""
        if not self.session or self.seat is None or self.finished:
            return False
        player = self.session.match.players.get(self.seat)
        return player is not None and player.kind == "phone"

    @property
    def awaited(self) -> bool:
        """Whether nobody has sat down yet, or the phone is away at its turn.

        Between turns it is not missed.
        """
        return self.plays and not self.connected and (self.to_move or self.link.claim is None)

    def enter(self, room: Room, viewer: int, leave: Callable[[], None] | None = None) -> None:
        """Start showing the room, as the person tagged `viewer` sees it."""
        self.lobby = InLobby(room, viewer, self.send, leave)
        self.lobby.refresh()

    def follow(self, match: Match, seat: int | None, features: Sequence[Feature] = ()) -> None:
        """Start showing a match, from that seat or with None as an onlooker."""
        self.stop()
        if self.lobby:
            self.lobby.refresh()
        audience = Audience(
            () if seat is None else (seat,), on_phone=True, names=messages.isolated(match.names)
        )
        self.session, self.seat = Session(match, self._settings, audience, features), seat
        self.session.follow()
        self._sent, self.session.on_picture = self.session.picture, self._draw
        self.send(*messages.as_it_stands(match, self._sent))

    def connect(self, socket: PageSocket) -> None:
        """Show a page how things stand. It takes over from any other page of the same person."""
        if not self._allows(socket):
            return
        if self.name is not None:
            self.hang_up(Goodbye.OPENED_ELSEWHERE)
        self.sockets, socket.seated = [*(old for old in self.sockets if old.open), socket], True
        socket.send({"type": "inside", "television": self.name is None, "talk": list(self._talk)})
        if self.lobby:
            socket.send(self.lobby.as_it_stands)
        if self.session:
            socket.send(*messages.as_it_stands(self.session.match, self._sent))
        self._on_change()

    async def listen(self, socket: PageSocket, first: PageHello | PageRequest | None) -> None:
        """Answer a connected page's requests, beginning with `first`, until its socket closes."""
        request = first
        while request and not isinstance(request, PageHello) and self._allows(socket):
            socket.send(self._answer(request))
            request = await socket.receive()
        socket.hang_up(Goodbye.BAD_MESSAGE)
        self._last_seen = time.monotonic()
        self._on_change()

    def hang_up(self, why: Goodbye) -> None:
        for socket in self.sockets:
            socket.hang_up(why)

    def stop(self) -> None:
        if self.session:
            self.session.stop()

    def _allows(self, socket: PageSocket) -> bool:
        """Count one request, and hang up if they come too fast. Returns whether the socket is still open.

        The allowance is the guest's, so calling again gains nothing and no stranger can spend it.
        """
        if not self._allowance.take(time.monotonic()):
            socket.hang_up(Goodbye.TOO_FAST)
        return socket.open

    def _answer(self, request: PageRequest) -> Json:
        """Grant or refuse a request. One that comes again is only given the same answer again."""
        answer = next((earlier for earlier in self._answers if earlier["id"] == request.id), None)
        if not answer:
            refusal = self._grant(request) if self.name is not None else words.NO_LONGER_OFFERED
            self._answers.append(answer := messages.answer(request.id, refusal))
        return answer

    def _grant(self, request: PageRequest) -> str:
        """Carry out a request. Returns why it is refused, or an empty string."""
        session, lobby = self.session, self.lobby
        between_matches = lobby and lobby.as_it_stands["between"]
        match request:
            case MoveRequest() if session and (turn := session.picture.turn) and request.turn == turn.id:
                if request.move == turn.warned_of and not request.warned:
                    # The session lets a second try through, but this page has not seen the first.
                    session.weigh(request.move)
                    return joined(session.picture.refusal, IF_YOU_MEAN_IT)
                session.play(request.move)
            case MoveRequest():
                return NOT_YOUR_TURN
            case TalkRequest() if not clean(request.text, MAX_TALK):
                return words.NOTHING_TO_SAY
            case TalkRequest() if session and self.seat is not None and not between_matches:
                session.say(request.text)
            case TalkRequest():
                return lobby.say(request.text) if lobby else words.NO_LONGER_OFFERED
            case ActionRequest():
                return self._do(request.word)
        return session.picture.refusal

    def _do(self, word: str) -> str:
        """Take the action with that word, and return any refusal. The page has asked any second question."""
        if self.lobby and (action := _for_phones(word, self.lobby.picture.on_offer)):
            action.act()
            return ""
        if self.session and (action := _for_phones(word, self.session.picture.on_offer)):
            self.session.do(replace(action, confirm=None))
            return self.session.picture.refusal
        return words.NO_LONGER_OFFERED

    def _draw(self, picture: Picture) -> None:
        """Send what has changed since the last picture."""
        was_awaited, before, self._sent = self.awaited, self._sent, picture
        self.send(*messages.changes(before, picture))
        if picture.stage is Stage.END and before.stage is not Stage.END:
            self.finished_at = time.monotonic()
        if self.awaited != was_awaited:
            self._on_change()

    def send(self, *news: Json) -> None:
        """Send to every open page, and keep any talk for one that comes later."""
        self._talk += [message for message in news if message["type"] == "said"]
        for socket in self.sockets:
            socket.send(*news)


def _for_phones(word: str, actions: Sequence[Action]) -> Action | None:
    """The action with that word, if a guest may take it."""
    return next((action for action in actions if action.word == word and action.for_phones), None)
