"""A past match in sentences: a trick at a time for a person, or all of it for a pipe."""

from typing import Literal

from cli.plain.announcer import score
from cli.plain.console import Console, attended
from cli.session.picture import Picture
from cli.session.replay import Replay, Stride
from cli.settings import Settings
from cli.words import plain as words
from cli.words.phrases import titled
from cli.words.table import teams
from p2p.engine.cards import SEATS

_STRIDES: dict[str, tuple[Literal[-1, 1], Stride]] = {"b": (-1, "trick"), "n": (1, "deal"), "p": (-1, "deal")}


async def step_through(replay: Replay, settings: Settings) -> None:
    console = Console(settings)

    def tell(first: int, last: int) -> None:
        console.say(*(line for at in range(first, last + 1) for line in _told(replay.picture_at(at))))

    console.say(f"{titled(replay.rules)}.", teams(replay.voice.names))
    if not attended():
        tell(0, len(replay.moments) - 1)
        return
    console.say(words.REPLAY_HELP, *_told(replay.picture))
    while (typed := await console.listen()) is not None and (initial := typed[:1].lower()) != "q":
        if not typed:
            before = replay.at
            replay.step(1, "trick")
            tell(before + 1, replay.at)
            if replay.at == before:
                console.say(words.REPLAY_END)
        elif initial in _STRIDES:
            replay.step(*_STRIDES[initial])
            tell(replay.at, replay.at)
        else:
            console.say(*_hands(replay.picture) if typed.lower() == "hands" else [words.REPLAY_HELP])


def _hands(picture: Picture) -> list[str]:
    return [words.hand_of(at.name, at.hand or (), at.hidden) for at in map(picture.place, SEATS)]


def _told(picture: Picture) -> list[str]:
    lines = [*picture.news.lines]
    if picture.news.dealt:
        lines += _hands(picture)
    if picture.sheet:
        lines += score(picture.sheet)
    return [*lines, *picture.ending.lines] if picture.ending else lines
