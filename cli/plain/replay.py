"""A past match in sentences: a trick at a time for a person, or all of it for a pipe."""

from functools import partial
from typing import Literal

from cli.concurrency import alongside
from cli.console import Console, attended
from cli.games import words_for
from cli.plain.announcer import score
from cli.plain.table import play
from cli.session.feature import NotNow
from cli.session.open_match import OpenMatch
from cli.session.picture import Picture
from cli.session.replay import Replay, Stride, try_again
from cli.settings import Settings
from cli.words import plain as words
from cli.words import review
from cli.words.cards import sort_hand
from cli.words.phrases import titled
from cli.words.table import teams
from p2p.engine.cards import SEATS, seat_after, team

_STRIDES: dict[str, tuple[Literal[-1, 1], Stride]] = {"b": (-1, "trick"), "n": (1, "deal"), "p": (-1, "deal")}
# Each with its direction, and whether it keeps to the seat that is followed.
_JUMPS: dict[str, tuple[Literal[-1, 1], bool]] = {
    "costly": (1, False),
    "costly back": (-1, False),
    "mine": (1, True),
    "mine back": (-1, True),
}


async def step_through(replay: Replay, settings: Settings) -> None:
    """Tell a replay: as a person asks for it, or all at once for a pipe."""
    console = Console(settings)
    console.say(words.TITLE.format(game=titled(replay.rules)), teams(replay.voice.marked))
    if not attended():
        console.say(*(line for at in range(len(replay.moments)) for line in _told(replay.picture_at(at))))
        return
    console.say(*words.REPLAY_HELP, *_told(replay.picture))
    await alongside(_browse(replay, console, settings), _tell_of_the_check(replay, console))


async def _browse(replay: Replay, console: Console, settings: Settings) -> None:
    """Obey the person while moves are judged, and come back here after each deal that is tried again."""
    reader, judge = _Reader(replay, console, settings), replay.judge
    while attempt := await alongside(reader.listen(), judge.work_through(lambda: replay.at, lambda at: None)):
        await try_again(attempt, partial(play, settings=settings))
        console.say(words.BACK_IN_THE_REPLAY)


async def _tell_of_the_check(replay: Replay, console: Console) -> None:
    """Say that the record is unchecked, if it is, and later that it has passed."""
    if not replay.checked.is_set():
        console.say(words.UNCHECKED)
        await replay.checked.wait()
        console.say(words.CHECKED)


class _Reader:
    """Obeys what is typed in a replay."""

    def __init__(self, replay: Replay, console: Console, settings: Settings) -> None:
        self._replay, self._console, self._settings = replay, console, settings
        self._name = words_for(replay.rules).move_name
        self._just_told = range(0)

    async def listen(self) -> OpenMatch | None:
        """Obey typed lines. Returns a deal to try again, or None when it is time to go."""
        while (typed := await self._console.listen()) is not None and typed[:1].lower() != "q":
            if typed.lower() not in ("try", "try again"):
                await self._obey(typed.lower())
                continue
            try:
                return self._replay.attempt(self._settings.bots)
            except NotNow as refusal:
                self._console.say(str(refusal))
        return None

    async def _obey(self, typed: str) -> None:
        await self._replay.whole.wait()
        replay, say, before = self._replay, self._console.say, self._replay.at
        if not typed:
            replay.step(1, "trick")
            await self._tell(before + 1)
            if replay.at == before:
                say(words.REPLAY_END)
        elif typed in _JUMPS:
            await self._jump(*_JUMPS[typed])
        elif typed[0] in _STRIDES:
            replay.step(*_STRIDES[typed[0]])
            await self._tell(replay.at)
        elif typed == "hands":
            say(*_hands(replay.picture))
        elif typed == "worth":
            say(*self._worths() or [review.NO_CHOICE])
        elif typed == "chance":
            say(*review.chances_told(replay.voice, team(replay.bottom), replay.chances))
        elif typed == "seat":
            replay.bottom = seat_after(replay.bottom)
            say(words.FOLLOWING.format(name=replay.voice.who(replay.bottom)))
        else:
            say(*words.REPLAY_HELP)

    async def _tell(self, first: int) -> None:
        """Say the moments from `first` to the present one, with a remark on each costly move."""
        replay = self._replay
        self._just_told = range(first, replay.at + 1)
        for at in self._just_told:
            lines = _told(replay.picture_at(at))
            if at in replay.judge.decisions and (judgement := await replay.judge.judgement(at)).costly:
                remark = review.verdict(replay.voice, self._name, (replay.judge.decisions[at], judgement))
                lines.insert(1, remark)  # before who won the trick
            self._console.say(*lines)

    async def _jump(self, by: Literal[-1, 1], own: bool) -> None:
        """Go to the next or the previous costly move, and tell it. With `own`, only the followed seat's."""
        replay, say = self._replay, self._console.say
        if refusal := await replay.jump(by, own):
            say(refusal)
            return
        decision = replay.judge.decisions[replay.at]
        self._just_told = range(replay.at, replay.at + 1)
        judged, view = (decision, replay.judge.judged[replay.at]), decision.view
        say("", *replay.picture_at(replay.at - 1).summary[1:])
        say(words.hand_of(replay.voice.who(view.seat), sort_hand(view.hand), view.hidden))
        say(review.regret(replay.voice, self._name, judged, with_deal=True))

    def _worths(self) -> list[str]:
        """What each choice was worth, at the decisions just told."""
        replay, judge = self._replay, self._replay.judge
        return [
            review.worths(replay.voice, self._name, (judge.decisions[at], judge.judged[at]))
            for at in self._just_told
            if at in judge.judged
        ]


def _hands(picture: Picture) -> list[str]:
    return [words.hand_of(at.name, at.hand or (), at.hidden) for at in map(picture.place, SEATS)]


def _told(picture: Picture) -> list[str]:
    """All that is said of one moment."""
    hands = _hands(picture) if picture.news.dealt else ()
    ending = picture.ending.lines if picture.ending else ()
    return [*picture.news.lines, *hands, *score(picture), *ending]
