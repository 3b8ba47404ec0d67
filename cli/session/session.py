"""A match as a front end meets it: each change makes a new `Picture`, and `play`, `do` and `say` answer."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cli.concurrency import alongside
from cli.failure import INTERRUPTED, Failure, PersonLeft
from cli.session.absence import Absence
from cli.session.autoplay import Autoplay
from cli.session.coach import Coach
from cli.session.fairness import Fairness
from cli.session.feature import Feature, NotNow
from cli.session.leaving import Leaving
from cli.session.nudge import Nudge
from cli.session.picture import NO_NEWS, Action, News, Picture, Stage
from cli.session.playback import Audience, Playback
from cli.session.practice import Practice
from cli.session.reviewer import Reviewer
from cli.session.switches import Switches
from cli.session.talk import TalkSender
from cli.settings import Settings
from cli.words import table as words
from p2p.device.match import Match
from p2p.engine import IllegalMove


class Session:
    """One audience's passage through a match: a `Playback`, and the features that add to its pictures."""

    def __init__(
        self, match: Match, settings: Settings, audience: Audience, features: Sequence[Feature] = ()
    ) -> None:
        self.match, self.settings, self.audience = match, settings, audience
        self.on_picture: Callable[[Picture], None] = lambda picture: None
        self._playback = playback = Playback(match, settings, audience, self._publish)
        voice = playback.voice
        self._practice = Practice(match, None if audience.on_phone else voice.you, playback.receive)
        self._leaving = Leaving(match, audience, playback.skip_to_the_end, features)
        self._talk = TalkSender(match, lambda: playback.bottom if audience.seats else None, features)
        self._features = playback.features = [
            Absence(match, voice, has_say=bool(audience.seats)),
            Coach(match, voice, settings),
            Reviewer(match, voice, audience.seats, self._practice.as_played),
            Nudge(match, voice, audience.seats),
            Autoplay(match, settings, audience.hot_seat, self._practice.play, self.take_up_settings),
            self._practice,
            Fairness(match, audience.on_phone),
            Switches(settings, audience.on_phone, self.take_up_settings),
            *features,
            self._talk,
            self._leaving,
        ]
        self._unconfirmed: Action | None = None
        self._publish()

    async def run(self) -> bool:
        """Play the match and show it. True if the audience goes on: to a rematch, or from a lesson."""
        self.follow()
        try:
            return await alongside(self._leaving.goes_on, self.match.run())
        finally:
            self.stop()

    def follow(self) -> None:
        """Show a match that something else runs, beginning with the deal so far."""
        for feature in self._features:
            feature.tell = self._tell
        self._playback.follow(self._practice.relay)
        self._publish()

    def stop(self) -> None:
        self.on_picture = lambda picture: None
        self._playback.stop()
        self._playback.unsubscribe()
        for feature in self._features:
            feature.stop()

    def refuse(self, why: str) -> None:
        """Show why something cannot be done. An empty string clears the last refusal."""
        self._playback.refusal = why
        self._publish()

    def weigh(self, move: str | None) -> None:
        """Show what is wrong with a move or dangerous in it, before it is made."""
        turn = self._playback.turn
        self.refuse(turn.objection(move) if turn and move else "")

    def play(self, move: str) -> None:
        """Make a move, or show the reason as a refusal."""
        playback, turn = self._playback, self._playback.turn
        try:
            if not turn or playback.stage is not Stage.TURN:
                raise NotNow(words.NOT_YOUR_TURN)
            turn.attempt(move)
            self._practice.play(turn.view.seat, move)
        except (NotNow, IllegalMove) as refusal:
            return self.refuse(str(refusal))
        for feature in self._features:
            feature.played(turn.view, move)
        playback.scene = playback.scene.chose(turn.view.seat, move)
        playback.enter(Stage.WATCHING)
        return self._publish()

    def do(self, action: Action) -> None:
        """Take an action, or first ask its second question if it has one."""
        self._playback.refusal, self._unconfirmed = "", action if action.confirm else None
        try:
            if not action.confirm:
                action.act()
        except NotNow as refusal:
            self._playback.refusal = str(refusal)
        self._publish()

    def say(self, text: str) -> None:
        try:
            self._talk.say(text)
        except NotNow as refusal:
            return self.refuse(str(refusal))
        return self.refuse("")

    def interrupt(self) -> None:
        """Ctrl-C: the way out, which a second one confirms. It ends the program, and not only the match."""
        leave = self._leaving.way_out
        try:
            self.do(leave if self.asks_before_leaving else replace(leave, confirm=None))
        except PersonLeft as left:
            raise Failure(str(left), INTERRUPTED) from None

    @property
    def asks_before_leaving(self) -> bool:
        return self._leaving.way_out.confirm not in (None, self.picture.confirming)

    @property
    def finished(self) -> bool:
        return self._leaving.goes_on.done()

    def take_up_settings(self) -> None:
        """Offer the present turn again, under settings that have just changed."""
        self._playback.ask_again()
        self._publish()

    def _tell(self, news: News) -> None:
        self._playback.history.write(None, news.lines)
        self._publish(replace(news, bell=news.bell and self.settings.bell))

    def _publish(self, news: News = NO_NEWS, pause: float = 0) -> None:
        """Make a new picture, let each feature add to it, and hand it to the front end."""
        picture = self._playback.picture(news, pause)
        for feature in self._features:
            picture = feature.add_to(picture)
        # A second question stands only for as long as its action is on offer, and nothing else is meanwhile.
        action = self._unconfirmed = next((a for a in picture.on_offer if a == self._unconfirmed), None)
        if action and (asked := action.confirm):
            answers = Action("y", "yes", asked.yes, action.act), Action("n", "no", asked.no, lambda: None)
            picture = replace(picture, confirming=asked, alerts=(), actions=(*action.instead, *answers))
        self.picture: Picture = picture
        self.on_picture(picture)
