"""All Fours in words: its calls, its running count and its score lines."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from cli.games import all_fours_rulebook as rulebook
from cli.games.all_fours_lessons import AS_DEALER, FIRST_DEAL
from cli.games.game import TRICK, Fact, GameWords, ScoreLine, trump_is, whose
from cli.games.lesson import LessonPlan
from cli.words.cards import card_name, suit_name
from cli.words.fanfare import Fanfare, fanfare, for_the_match
from cli.words.voice import Voice
from p2p.device.events import Event
from p2p.engine import Award, Rules, State, View
from p2p.engine.all_fours import AllFours
from p2p.engine.cards import Suit, rank, suit, team
from p2p.i18n import _, joined, ngettext, pgettext
from p2p.table.events import DealOver, MatchOver, Moved

_AWARDS = {
    "kick": pgettext("a point in All Fours", "Kick"),
    "take-one": pgettext("a point in All Fours", "Take one"),
    "high": pgettext("a point in All Fours", "High"),
    "low": pgettext("a point in All Fours", "Low"),
    "jack": pgettext("a point in All Fours", "Jack"),
    "hang-jack": pgettext("a point in All Fours", "Hang jack"),
    "game": pgettext("a point in All Fours", "Game"),
}
_EARNED = {
    "kick": _("{card} turned up"),
    "take-one": _("given on the beg"),
    "high": _("{card}, the highest trump dealt"),
    "low": _("{card}, the lowest trump dealt"),
    "jack": _("{card} brought home"),
    "hang-jack": _("{card} caught from {holder}"),
    "game": _("the cards won count {most} to {least}"),
}
_BEFORE_PLAY = ("kick", "take-one")
_OWN_WORDS = {"trick": "lift", "point": "chalk", "a match won": "bullseye"}


class AllFoursWords(GameWords):
    """The wording of All Fours."""

    lesson = FIRST_DEAL
    tally_name = _AWARDS["game"]
    award_names = _AWARDS
    call_names: ClassVar[Mapping[str, str]] = {
        "stand": pgettext("a call", "stand"),
        "beg": pgettext("a call", "beg"),
        "take-one": pgettext("a call", "take one"),
        "run": pgettext("a call", "run"),
    }
    switch_phrases = (
        ("kick-card", 2, _("a kicked two scores 2, and a six nothing")),
        ("game-points", 2, _("Game is worth 2")),
        ("undertrump", False, _("no undertrumping")),
        ("last-card", True, _("the last card is kicked before a deal is thrown in")),
        ("hang-jack", None, _("hang jack is worth {value}")),
    )

    def own_words(self, rules: Rules) -> Mapping[str, str]:
        return _OWN_WORDS

    def lessons(self, rules: Rules) -> tuple[LessonPlan, ...]:
        return FIRST_DEAL, AS_DEALER

    chapters = staticmethod(rulebook.chapters)

    def aim(self, voice: Voice, state: State) -> str:
        side, target = voice.our_team, state.rules.target
        aim = voice.of_team(
            side, "{who} play for High, Low, Jack and Game, first to {target}.", target=target
        )
        return joined(aim, TRICK)

    def likely_trump(self, state: State) -> Suit | None:
        return state.trump or (suit(state.kicks[-1]) if state.kicks else None)

    def question(self, voice: Voice, view: View) -> str:
        state = view.state
        if "beg" in view.legal:
            text = _("Stand to play with {suit} as trump, or beg for better?")
            return text.format(suit=suit_name(suit(state.kicks[0])))
        if "run" in view.legal:
            text = _("Give {who} a {point} and keep this trump, or run the pack?")
            return text.format(who=voice.who(state.eldest), point=self.word(voice, state, "point"))
        return super().question(voice, view)

    def warning(self, view: View, move: str) -> str:
        state, target = view.state, view.state.rules.target
        if move == "take-one" and state.after(move).winner is not None:
            text = _("Take one gives the other team the last point of {target}: you lose the match.")
            return text.format(target=target)
        return ""

    def tell(self, voice: Voice, event: Event) -> list[str]:
        lines = super().tell(voice, event)
        if isinstance(event, MatchOver):
            return [joined(*lines, _("That is a bullseye (a match won)."))]
        return lines

    def called(self, voice: Voice, state: State, seat: int, call: str) -> str:
        if call == "beg":
            said = voice.sentence(seat, "{who} begs.", "{who} beg.")
        elif call == "stand":
            said = voice.sentence(seat, "{who} stands.", "{who} stand.")
        elif call == "run":
            said = voice.sentence(
                seat,
                "{who} runs the pack: three more cards each, and a new kick.",
                "{who} run the pack: three more cards each, and a new kick.",
            )
        else:
            said = voice.sentence(
                seat,
                "{who} says take one: 1 {point} to {team}.",
                "{who} say take one: 1 {point} to {team}.",
                point=self.word(voice, state, "point"),
                team=voice.team(team(state.eldest)),
            )
        return joined(said, trump_is(state))

    def turned_up(self, voice: Voice, state: State) -> str:
        card = state.kicks[-1]
        parts = [
            voice.sentence(state.dealer, "{who} kicks {card}.", "{who} kick {card}.", card=card_name(card))
        ]
        if state.awards and state.awards[-1].card == card:
            points, dealers = state.awards[-1].points, voice.team(team(state.dealer))
            word = self.word(voice, state, "point", points)
            scores = _("That scores {number} {points} for {team}.")
            parts.append(scores.format(number=points, points=word, team=dealers))
        if not state.trump and len(state.kicks) > 1 and state.winner is None:
            parts.append(
                _("The same suit again.") if state.over else _("The same suit, so the pack runs on.")
            )
        return joined(*parts, trump_is(state))

    def trick_won(self, voice: Voice, state: State) -> str:
        won = super().trick_won(voice, state)
        if _jack_hanged_by(state) is not None:
            return joined(won, _("Hang jack! {card} is caught.").format(card=card_name(f"J{state.trump}")))
        return won

    def fanfare(self, voice: Voice, event: Event) -> Fanfare | None:
        if isinstance(event, MatchOver):
            return for_the_match(voice, event.winner, _("Bullseye!"))
        if isinstance(event, Moved) and (hangmen := _jack_hanged_by(event.state)) is not None:
            return fanfare(
                voice, hangmen, _("Hang jack!"), voice.of_team(hangmen, "{who} have caught the jack.")
            )
        return None

    def tally(self, state: State) -> tuple[int, int]:
        assert isinstance(state, AllFours)
        return state.game_count

    def tally_words(self, tally: int) -> str:
        return _("{count} for Game").format(count=tally)

    def facts(self, voice: Voice, state: State) -> Iterator[Fact]:
        """Who has High, Low and the jack, of the trumps that have been played so far."""
        if not state.trump:
            return
        holder = {card: seat for seat, card in state.plays if suit(card) == state.trump}
        for point, pick in (("high", max), ("low", min)):
            card = pick(holder, key=rank, default=None)
            yield Fact(_AWARDS[point], whose(voice, card, holder[card]) if card else _("not yet"))
        jack = f"J{state.trump}"
        taker = next((trick.winner for trick in state.tricks if jack in trick.cards), None)
        if jack in state.kicks:
            fate = pgettext("the jack of trumps", "kicked")
        elif taker is None:
            fate = pgettext("the jack of trumps", "in play") if jack in holder else _("not yet")
        elif team(taker) == team(holder[jack]):
            fate = pgettext("the jack of trumps", "home, {who}").format(who=voice.who(holder[jack]))
        else:
            fate = pgettext("the jack of trumps", "hanged by {who}").format(who=voice.who(taker))
        yield Fact(_AWARDS["jack"], fate)

    def result(self, voice: Voice, state: State) -> str:
        if not state.tricks:
            thrown_in = state.winner is None
            return (
                _("Thrown in: every kick was one suit.") if thrown_in else _("Decided before a card is led.")
            )
        gains = [sum(award.points for award in state.awards if award.team == side) for side in (0, 1)]
        if voice.explains("chalk", state):
            text = ngettext(
                "Chalk (point) this deal: {standing}.", "Chalks (points) this deal: {standing}.", sum(gains)
            )
        else:
            text = ngettext("Chalk this deal: {standing}.", "Chalks this deal: {standing}.", sum(gains))
        return text.format(standing=voice.standing((gains[0], gains[1])))

    def earned(self, voice: Voice, over: DealOver, award: Award) -> str:
        if over.how == "forfeit" and award.name not in _BEFORE_PLAY:
            return super().earned(voice, over, award)
        counts, holders = self.tally(over.state), [s for s, card in over.state.plays if card == award.card]
        return _EARNED[award.name].format(
            card=card_name(award.card) if award.card else "",
            holder=voice.who(*holders) if holders else "",
            most=max(counts),
            least=min(counts),
        )

    def score_lines(self, voice: Voice, over: DealOver) -> list[ScoreLine]:
        state, lines = over.state, super().score_lines(voice, over)
        if over.how != "played" or not state.tricks:
            return lines
        awarded = list(zip(state.awards, lines, strict=True))
        sheet = [line for award, line in awarded if award.name in _BEFORE_PLAY]
        for awards, why_not in (
            (["high"], _("nobody held a trump")),
            (["low"], _("nobody held a trump")),
            (["jack", "hang-jack"], _("nobody was dealt {card}").format(card=card_name(f"J{state.trump}"))),
            (["game"], _("the cards won count {count} each").format(count=self.tally(state)[0])),
        ):
            decided = state.winner is not None and lines[-1] in sheet
            unscored = ScoreLine(_AWARDS[awards[0]], _("the match was already won") if decided else why_not)
            sheet.append(next((line for award, line in awarded if award.name in awards), unscored))
        return sheet


def _jack_hanged_by(state: State) -> int | None:
    """The team that has caught the other's jack of trumps, in a trick that has only just been finished."""
    if not state.tricks or (state.trick and state.trick.cards):
        return None
    trick, jack = state.tricks[-1], f"J{state.trump}"
    winners = team(trick.best(state.trump)[0])
    return winners if any(card == jack and team(seat) != winners for seat, card in trick.plays) else None
