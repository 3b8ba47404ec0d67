"""What is cried at a court, a hang jack, a won match and a won series."""

from dataclasses import dataclass

from cli.words.voice import Voice
from p2p.i18n import _

_THE_MATCH = _("The match!")


@dataclass(frozen=True)
class Fanfare:
    """A short moment for one team. It is `ours` unless the audience plays for the other."""

    title: str
    line: str
    team: int
    ours: bool


def fanfare(voice: Voice, team: int, title: str, line: str) -> Fanfare:
    """A team's moment, as this audience takes it."""
    return Fanfare(title, line, team, ours=voice.you is None or team == voice.our_team)


def for_the_match(voice: Voice, team: int, title: str = _THE_MATCH) -> Fanfare:
    return fanfare(voice, team, title, voice.of_team(team, "{who} have won it."))


def for_the_series(voice: Voice, team: int) -> Fanfare:
    return fanfare(voice, team, _("The series!"), voice.of_team(team, "{who} are the champions."))
