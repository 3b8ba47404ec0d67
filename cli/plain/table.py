"""A match line by line: what is typed is a move, an action or a request to hear something again."""

import asyncio
from collections.abc import Sequence

from cli.concurrency import alongside
from cli.console import Console, attended, second_thoughts
from cli.failure import Failure
from cli.games import describe
from cli.plain import announcer
from cli.plain.announcer import Announcer
from cli.session.feature import Feature
from cli.session.guard import InputGuard
from cli.session.picture import Action, Picture, Stage, TurnPicture
from cli.session.playback import Audience
from cli.session.session import Session
from cli.settings import Settings
from cli.words import plain as words
from cli.words.table import COME_BACK, opening
from p2p.device.match import Match
from p2p.engine import Unreadable, parse_move
from p2p.i18n import joined
from p2p.net.wakeup import Wakeup

_SHORT_FOR = {"y": "yes", "n": "no", "q": "quit", "exit": "quit", "?": "help", "score": "table"}


async def play(
    match: Match, settings: Settings, features: Sequence[Feature] = (), played_for: bool = False
) -> bool:
    # Under --auto the input is left alone: reading it would stop a job that runs in the background.
    played_for |= any(player.kind == "human" and player.bot for player in match.players.values())
    if match.humans and not attended():
        match.leave_unattended(None)  # a script's lines are moves, and it cannot know of a vote
    audience = Audience(match.humans, attended=attended() and not played_for)
    return await _PlainTable(Session(match, settings, audience, features)).run()


class _PlainTable:
    """A session that is played by typing lines."""

    def __init__(self, session: Session) -> None:
        self._session, self._match, self._console = session, session.match, Console(session.settings)
        self._announcer = Announcer(session.picture, self._console, session.audience.attended)
        session.on_picture = self._draw
        self._guard, self._changed = InputGuard(asyncio.get_running_loop()), Wakeup()

    async def run(self) -> bool:
        session, console = self._session, self._console
        console.say(*opening(session.picture.voice, self._match), *session.picture.notices)
        console.say(*announcer.phones(session.picture))
        if session.audience.attended:
            console.say(words.TYPE_HELP)
        if session.audience.hot_seat and not console.can_hide:
            console.say(words.CANNOT_WIPE)
        company = [self._listen()] if session.audience.attended or self._match.humans else []
        try:
            with second_thoughts(session.interrupt, lambda: not session.asks_before_leaving):
                return await alongside(session.run(), *company)
        finally:
            console.keep_private(False)

    def _draw(self, picture: Picture) -> None:
        self._guard.show(picture.asking)
        self._announcer.draw(picture)
        self._changed.notify()

    async def _listen(self) -> None:
        """Obey typed lines until the session is over.

        A person may type at any time. A script's lines are answers, so each waits for its question.
        """
        session = self._session
        while not session.finished:
            picture = session.picture
            if not attended() and (picture.thinking or picture.stage not in (Stage.TURN, Stage.CURTAIN)):
                await self._changed.wait()
            elif (typed := await self._console.listen()) is not None:
                self._obey(typed, session.picture)
            elif session.picture.stage is Stage.END:
                session.interrupt()
            else:
                raise Failure(joined(words.INPUT_ENDED, COME_BACK if self._match.record else ""))

    def _obey(self, typed: str, picture: Picture) -> None:
        session, say = self._session, self._console.say
        line = _SHORT_FOR.get(typed.lower(), typed.lower())
        offered = [*picture.on_offer, *(action for link in picture.links for action in link.actions)]
        actions = {action.word: action for action in reversed(offered)}
        if picture.confirming:
            self._do(actions.get(line, actions["no"]), picture)
        elif line in actions:
            self._do(actions[line], picture)
        elif line == "no" and picture.stage is Stage.END:
            self._do(actions["quit"], picture)
        elif (lines := self._asked_to_hear(line, picture)) is not None:
            say(*lines)
        elif line.startswith("say ") and (self._match.humans or picture.can_talk):
            session.say(typed[len("say ") :])
            self._say_refusal()
        else:
            self._move(typed, picture)

    def _asked_to_hear(self, line: str, picture: Picture) -> Sequence[str] | None:
        match line:
            case "help":
                return announcer.help_for(picture)
            case "hand":
                return [announcer.hand(picture)]
            case "table":
                return announcer.table(picture)
            case "last":
                return [words.last_trick(picture.voice, picture.last_trick, picture.last_trick_of)]
            case "rules":
                return describe(picture.rules)
            case "phones" if picture.links:
                actions = (action for link in picture.links for action in link.actions)
                return [*announcer.phones(picture), *announcer.offers(actions)]
            case "" if picture.turn:
                return [announcer.hand(picture), announcer.prompt(picture)]
        return None

    def _too_soon(self) -> bool:
        if too_soon := attended() and not self._guard.settled:
            self._console.say(words.TOO_SOON)
        return too_soon

    def _do(self, action: Action, before: Picture) -> None:
        if action.guarded and self._too_soon():
            return
        self._session.do(action)
        if before.confirming and action.word == "no":
            self._console.say(words.NOTHING_DONE)
        elif action not in before.actions and not (self._session.picture.refusal or action.confirm):
            self._console.say(words.DONE)  # what it brings about may take a while to show
        self._say_refusal()

    def _move(self, typed: str, picture: Picture) -> None:
        say = self._console.say
        if picture.stage is Stage.CURTAIN:
            say(words.LIFT_THE_CURTAIN.format(name=picture.bottom.name))
        elif picture.stage is Stage.END:
            say(*announcer.afterwards(picture))
        elif picture.turn is None:
            if typed:
                say(words.NOT_YOUR_TURN)
        elif not self._too_soon():
            try:
                self._session.play(_read_move(typed, picture.turn))
                self._say_refusal()
            except Unreadable as error:
                say(words.UNREADABLE.format(why=str(error).removesuffix(".")))

    def _say_refusal(self) -> None:
        if refusal := self._session.picture.refusal:
            self._console.say(refusal)


def _read_move(typed: str, turn: TurnPicture) -> str:
    for call in turn.calls:
        if typed.lower() in (*call.ways_to_type, call.label.lower()):
            return call.move
    move = parse_move(typed)
    return turn.by_card.get(move, move)
