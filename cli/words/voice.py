"""How the players are named to one of them, or to someone who has no seat."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from cli.words.cards import card_name
from cli.words.phrases import as_a_bot
from p2p.engine import Card, Trick
from p2p.engine.cards import team
from p2p.i18n import _, listed, ngettext, with_commas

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
        return self._listed(seats, _("you"))

    def subject(self, *seats: int) -> str:
        """These players, at the start of one or standing alone."""
        return self._listed(seats, _("You"))

    def _listed(self, seats: Sequence[int], you: str) -> str:
        ordered = sorted(seats, key=lambda seat: seat != self.you)
        return listed(you if seat == self.you else self.names[seat] for seat in ordered)

    def sentence(self, seats: int | Sequence[int], one: str, many: str, **parts: object) -> str:
        """A sentence whose subject, `{who}`, is these players. Its two forms are marked for gettext.

        The listener's catalogue picks a form by their number, which is 0 if the listener is among them. So
        English has `one` for "Bo" and `many` for "You" or "Bo and Di", and another language can have a third.
        """
        seats = [seats] if isinstance(seats, int) else seats
        number = 0 if self.you in seats else len(seats)
        return ngettext(one, many, number).format(who=self.subject(*seats), **parts)

    def of_team(self, team: int, text: str, **parts: object) -> str:
        """The same for a team, which needs only one form in English."""
        return self.sentence((team, team + 2), text, text, **parts)

    def side(self, team: int) -> str:
        """A team's name, to stand alone."""
        return self.subject(team, team + 2)

    def team(self, team: int) -> str:
        """A team, in the middle of a sentence."""
        return self.who(team, team + 2)

    @property
    def our_team(self) -> int:
        """The team that is named first: the listener's, or else team 0."""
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
        """A score with whose it is: "3 for you and Cy, 1 for Bo and Di"."""
        (ours, theirs), (us, them) = self.ours_first(score), map(self.team, self.ours_first((0, 1)))
        return _("{ours} for {us}, {theirs} for {them}").format(ours=ours, us=us, theirs=theirs, them=them)

    def cards(self, plays: Iterable[tuple[int, Card]]) -> str:
        """Who had which card: "you A♠, Bo 10♠"."""
        each = _("{who} {card}")
        return with_commas(each.format(who=self.who(seat), card=card_name(card)) for seat, card in plays)

    def trick(self, trick: Trick) -> str:
        return self.cards(trick.plays)
