"""How the players are named to one of them, or to someone who has no seat."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from cli.words.cards import card_name
from cli.words.phrases import as_a_bot, listed
from p2p.engine import Trick
from p2p.engine.cards import team

Score = tuple[int, int]


@dataclass(frozen=True)
class Voice:
    """Speaks of the seats by name, and of the seat `you` as "you"."""

    names: Sequence[str]
    you: int | None = None
    bots: Collection[int] = ()
    _explained: dict[str, object] = field(default_factory=dict, init=False, compare=False, repr=False)

    def explains(self, word: str, moment: object) -> bool:
        """Whether this listener first meets a word at this moment, however often the moment is redrawn."""
        return self._explained.setdefault(word, moment) == moment

    def people(self, seats: Sequence[int]) -> Sequence[int]:
        """Who stands for these seats' devices. A bot is named only if it has no person with it."""
        return [seat for seat in seats if seat not in self.bots] or seats

    def who(self, *seats: int) -> str:
        """These players, in the middle of a sentence."""
        ordered = sorted(seats, key=lambda seat: seat != self.you)
        return listed("you" if seat == self.you else self.names[seat] for seat in ordered)

    def subject(self, *seats: int) -> str:
        """These players, at the start of one."""
        return "Y" + self.who(*seats)[1:] if self.you in seats else self.who(*seats)

    def sentence(self, seats: int | Sequence[int], one: str, many: str, **parts: object) -> str:
        """The form that agrees with its subject, `{who}`: `one` for "Bo", `many` for "You" or "Bo and Di"."""
        seats = [seats] if isinstance(seats, int) else seats
        form = one if len(seats) == 1 and self.you not in seats else many
        return form.format(who=self.subject(*seats), **parts)

    def side(self, team: int) -> str:
        """A team, at the start of a sentence."""
        return self.subject(team, team + 2)

    def team(self, team: int) -> str:
        """A team, in the middle of one."""
        return self.who(team, team + 2)

    @property
    def our_team(self) -> int:
        """The one that is named first."""
        return team(self.you or 0)

    def ours_first(self, by_team: Score) -> Score:
        return by_team[self.our_team], by_team[1 - self.our_team]

    def pair(self, team: int) -> list[str]:
        """A team's two names, each to stand alone."""
        return [self.subject(seat) for seat in sorted((team, team + 2), key=lambda seat: seat != self.you)]

    def seated(self, team: int) -> list[str]:
        """The same, with a bot's marked as one."""
        seats = sorted((team, team + 2), key=lambda seat: seat != self.you)
        return [self.subject(seat) if seat == self.you else self.marked[seat] for seat in seats]

    @property
    def marked(self) -> list[str]:
        """The four names, with each bot's marked as one."""
        return [as_a_bot(name) if seat in self.bots else name for seat, name in enumerate(self.names)]

    def standing(self, score: Score) -> str:
        return ", ".join(f"{score[team]} for {self.team(team)}" for team in self.ours_first((0, 1)))

    def trick(self, trick: Trick) -> str:
        return ", ".join(f"{self.who(seat)} {card_name(card)}" for seat, card in trick.plays)
