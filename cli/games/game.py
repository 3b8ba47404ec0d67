"""The words that suit any trick-taking game. A game with words of its own overrides what it says better."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from cli.games.lesson import LessonPlan
from cli.games.terms import term
from cli.words import events as around_the_play
from cli.words.cards import card_name, suit_name
from cli.words.fanfare import Fanfare, for_the_match
from cli.words.phrases import award_name
from cli.words.voice import Voice
from p2p.device.events import Event
from p2p.engine import DECK, Award, Card, Decide, Rules, State, View
from p2p.engine.cards import Suit, suit
from p2p.engine.rules import Value, as_typed
from p2p.i18n import _, joined, listed, ngettext
from p2p.table.events import DealOver, Kicked, MatchOver, Moved, Shown

TRICK = _("A trick is one card each: the top trump wins it, or else the top card of the suit led.")


@dataclass(frozen=True)
class Fact:
    """Something to keep in view. A name of 7 characters and a value of 16 fit the smallest screen."""

    name: str
    value: str
    in_heading: bool = False  # its value speaks for itself, and must never be crowded out


@dataclass(frozen=True)
class ScoreLine:
    """One line of a deal's score. `team` is None when nobody scored it."""

    name: str
    why: str
    team: int | None = None
    points: int = 0


class GameWords:
    """The wording of one game: its rulebook, lessons, questions, calls and score lines."""

    lesson: LessonPlan | None = None
    tally_name: str = _("Tricks")
    call_names: ClassVar[Mapping[str, str]] = {}  # by the call as it is stored
    award_names: ClassVar[Mapping[str, str]] = {}
    # A switch, a value, and what that means. None is any value, which the phrase holds as `{value}`.
    switch_phrases: tuple[tuple[str, Value | None, str], ...] = ()

    # The rules.

    def rulebook(self, rules: Rules) -> list[str]:
        """The whole game, in the order that things happen: one unwrapped paragraph for each item."""
        if rules.preset.clockwise:
            seating = _(
                "Four play, in two teams, with partners opposite. Play goes clockwise, and aces are high."
            )
        else:
            seating = _(
                "Four play, in two teams, with partners opposite. Play goes anticlockwise, and aces are high."
            )
        cut = _("Everyone cuts a card, and the highest deals first.")
        return [joined(seating, cut), *self.chapters(rules), *self._glossary(rules)]

    def chapters(self, rules: Rules) -> Iterator[str]:
        """The paragraphs of the rulebook that are this game's own."""
        yield _("This is {game}: {about}.").format(game=rules.game.title, about=rules.preset.about)
        yield first_to_reach(rules)

    def _glossary(self, rules: Rules) -> Iterator[str]:
        """A paragraph that lists the players' own words, if they have any."""
        # Translators: the players' word and the plain one, as in "lift for trick".
        pair = _("{own} for {plain}")
        if pairs := [
            pair.format(own=term(own), plain=term(plain)) for plain, own in self.own_words(rules).items()
        ]:
            yield _("Its players say {words}.").format(words=listed(pairs))

    def own_words(self, rules: Rules) -> Mapping[str, str]:
        """Plain words, with what this preset's players say in their place. Both are keys of `term`."""
        return {}

    def word(self, voice: Voice, state: State, plain: str, number: int = 1) -> str:
        """The players' word for `number` of a thing, with the plain one beside it the first time."""
        if (own := self.own_words(state.rules).get(plain)) is None:
            return term(plain, number)
        if voice.explains(own, state):
            # Translators: the players' word and the plain one, as in "lift (trick)".
            return _("{own} ({plain})").format(own=term(own, number), plain=term(plain, number))
        return term(own, number)

    def lessons(self, rules: Rules) -> tuple[LessonPlan, ...]:
        """Those that lead up to a match under these rules, in order."""
        return (self.lesson,) if self.lesson else ()

    def customs(self, rules: Rules) -> Iterator[str]:
        """A short phrase for each thing that the preset decides and no switch does."""
        yield from ()

    def differences(self, rules: Rules) -> list[str]:
        """A short phrase for each way in which these rules depart from the game's default preset."""
        usual = Rules(rules.game, rules.game.presets[0])
        known = {(name, value): phrase for name, value, phrase in self.switch_phrases}
        phrases: list[str] = []
        if rules.target != usual.target:
            phrases.append(_("first to {target}").format(target=rules.target))
        for name in rules.switches:
            # A switch that the default preset lacks is measured against the first preset to have it.
            default = next(preset.defaults[name] for preset in rules.game.presets if name in preset.defaults)
            if name != "target" and (value := rules[name]) != default:
                phrase = known.get((name, value)) or known.get((name, None))
                phrases.append(
                    phrase.format(value=as_typed(value)) if phrase else f"{name}={as_typed(value)}"
                )
        phrases += [phrase for phrase in self.customs(rules) if phrase not in self.customs(usual)]
        if rules.preset.clockwise != usual.preset.clockwise:
            phrases.append(
                _("play goes clockwise") if rules.preset.clockwise else _("play goes anticlockwise")
            )
        return phrases

    def aim(self, voice: Voice, state: State) -> str:
        """What a newcomer is playing for."""
        return voice.of_team(
            voice.our_team, "{who} are a team, and the first to {target} wins.", target=state.rules.target
        )

    # A turn.

    def question(self, voice: Voice, view: View) -> str:
        """What the seat to move is asked."""
        state = view.state
        if isinstance(state.next, Decide):
            return _("Make your call.")
        if state.trick and state.trick.cards:
            return _("{card} was led. Play a card.").format(card=card_name(state.trick.cards[0]))
        return _("Lead any card.")

    def move_name(self, move: str) -> str:
        """A card or a call as people see it."""
        if move in self.call_names:
            return self.call_names[move]
        return " ".join(card_name(word) if word in DECK else word for word in move.replace("-", " ").split())

    def ways_to_type(self, call: str) -> tuple[str, ...]:
        """What may be typed for a call: in lower case, with the one to suggest first."""
        return (call.lower().replace("-", " "), call.lower())

    def warning(self, view: View, move: str) -> str:
        """What a player should be told before a legal move, which must then be made twice."""
        return ""

    # The play.

    def tell(self, voice: Voice, event: Event) -> list[str]:
        """What everyone at the table may hear of an event. It never names a card that is still hidden."""
        match event:
            case Kicked(state=state):
                return [self.turned_up(voice, state)]
            case Shown(state=state):
                return [self.shown(voice, state)]
            case Moved(state=state, seat=seat, move=move) if move not in DECK:
                return [self.called(voice, state, seat, move)]
            case Moved(state=state, seat=seat, move=move):
                so_far, card = len(state.trick.cards) if state.trick else 0, card_name(move)
                if so_far == 1:
                    return [voice.sentence(seat, "{who} leads {card}.", "{who} lead {card}.", card=card)]
                played = voice.sentence(seat, "{who} plays {card}.", "{who} play {card}.", card=card)
                return [played] if so_far else [played, self.trick_won(voice, state)]
            case DealOver():
                return [self.headline(voice, event)]
        return around_the_play.tell(voice, event)

    def called(self, voice: Voice, state: State, seat: int, call: str) -> str:
        """The news that a seat has made a call, which led to `state`."""
        return voice.sentence(seat, "{who} says {call}.", "{who} say {call}.", call=self.move_name(call))

    def turned_up(self, voice: Voice, state: State) -> str:
        """The news of the card that was last turned up."""
        return joined(_("{card} is turned up.").format(card=card_name(state.kicks[-1])), trump_is(state))

    def shown(self, voice: Voice, state: State) -> str:
        """The news that the face-down card has been shown."""
        assert state.shown and state.hider is not None
        back = _("The hidden card is {card}, and goes back to {who}.")
        return joined(back.format(card=card_name(state.shown), who=voice.who(state.hider)), trump_is(state))

    def trick_won(self, voice: Voice, state: State) -> str:
        """The news of who won the last trick, and with what."""
        trick = state.tricks[-1]
        winner, card = trick.best(state.trump)
        parts = {"trick": self.word(voice, state, "trick"), "card": card_name(card)}
        if suit(card) == suit(trick.cards[0]):
            won = voice.sentence(
                winner, "{who} wins the {trick} with {card}.", "{who} win the {trick} with {card}.", **parts
            )
        else:
            won = voice.sentence(
                winner,
                "{who} wins the {trick} with {card}, a trump.",
                "{who} win the {trick} with {card}, a trump.",
                **parts,
            )
        return joined(won, _("The pile holds {tricks}.").format(tricks=state.pile)) if state.pile else won

    def likely_trump(self, state: State) -> Suit | None:
        """The trump suit, or the one that is proposed while that is still open."""
        return state.trump

    def title(self, state: State, seat: int) -> str:
        """What a seat is called in this deal, if the table marks it as it does the dealer."""
        return ""

    def tally(self, state: State) -> tuple[int, int]:
        """How the deal is going, in what the game counts."""
        return state.tricks_won

    def tally_words(self, tally: int) -> str:
        """One team's tally, with what it counts."""
        return ngettext("{number} trick", "{number} tricks", tally).format(number=tally)

    def facts(self, voice: Voice, state: State) -> Iterator[Fact]:
        """What this game keeps in view beside the score, the trump and the tally."""
        yield from ()

    def fanfare(self, voice: Voice, event: Event) -> Fanfare | None:
        """The moment that an event deserves, if it does."""
        return for_the_match(voice, event.winner) if isinstance(event, MatchOver) else None

    # The score.

    def headline(self, voice: Voice, over: DealOver) -> str:
        """How a deal ended, in one sentence."""
        if over.how == "played":
            return self.result(voice, over.state)
        if over.how == "practice":
            return _("That deal was practice, so none of it counts.")
        return _("The hand is forfeit.") if over.how == "forfeit" else _("The hand will be dealt again.")

    def result(self, voice: Voice, state: State) -> str:
        """The headline of a deal that ran its course."""
        if not state.awards:
            return _("Nobody scores.")
        return voice.of_team(state.awards[-1].team, "{who} win the hand.")

    def score_lines(self, voice: Voice, over: DealOver) -> list[ScoreLine]:
        """Every point of a deal in the order that it counts, and why any other was not scored."""
        return [
            ScoreLine(
                self.award_names.get(each.name) or award_name(each),
                self.earned(voice, over, each),
                each.team,
                each.points,
            )
            for each in over.state.awards
        ]

    def earned(self, voice: Voice, over: DealOver, award: Award) -> str:
        """How an award was earned, in a few words."""
        if over.how == "forfeit":
            return _("by forfeit")
        lost, won = sorted(over.state.tricks_won)
        tricks = self.word(voice, over.state, "trick", won)
        # Translators: as in "7 tricks to 3", where {tricks} is the word alone.
        return _("{won} {tricks} to {lost}").format(won=won, tricks=tricks, lost=lost)


def trump_is(state: State) -> str:
    """A sentence that names the trump, or nothing while there is none."""
    return _("Trump is {suit}.").format(suit=suit_name(state.trump)) if state.trump else ""


def whose(voice: Voice, card: Card, seat: int) -> str:
    """A card and who has it, as the value of a `Fact`."""
    return _("{card}, {who}").format(card=card_name(card), who=voice.who(seat))


def first_to_reach(rules: Rules) -> str:
    return _("The first team to reach {target} wins the match.").format(target=rules.target)


def eldest(rules: Rules) -> str:
    """Where the player after the dealer sits."""
    return (
        _("the player on the dealer's left")
        if rules.preset.clockwise
        else _("the player on the dealer's right")
    )
