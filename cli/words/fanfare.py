"""What is cried at a court, a hang jack, a won match and a won series."""

from dataclasses import dataclass

from cli.words.voice import Voice


@dataclass(frozen=True)
class Fanfare:
    """A short moment for one team. It is `ours` unless the audience plays for the other."""

    title: str
    line: str
    team: int
    ours: bool


def fanfare(voice: Voice, team: int, title: str, line: str) -> Fanfare:
    """`line` has room for the team, as `{who}`."""
    ours = voice.you is None or team == voice.our_team
    return Fanfare(title, line.format(who=voice.side(team)), team, ours)


def for_the_match(voice: Voice, team: int, title: str = "The match!") -> Fanfare:
    return fanfare(voice, team, title, "{who} have won it.")


def for_the_series(voice: Voice, team: int) -> Fanfare:
    return fanfare(voice, team, "The series!", "{who} are the champions.")
