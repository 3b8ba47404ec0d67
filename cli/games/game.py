"""The words that suit any trick-taking game. A game with words of its own overrides what it says better."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from cli.games.lesson import LessonPlan
from cli.words import events as around_the_play
from cli.words.cards import card_name, suit_name
from cli.words.fanfare import Fanfare, for_the_match
from cli.words.phrases import award_name, count, joined
from cli.words.voice import Voice
from p2p.device.events import Event
from p2p.engine import DECK, Award, Decide, Rules, State, View
from p2p.engine.cards import Suit, suit
from p2p.engine.rules import Value, as_typed
from p2p.i18n import listed
from p2p.table.events import DealOver, Kicked, MatchOver, Moved, Shown
from p2p.text import plural

TRICK = "A trick is one card each: the top trump wins it, or else the top card of the suit led."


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
    tally_name = "Tricks"
    # A switch, a value, and what that means. None is any value, which the phrase has room for.
    switch_phrases: tuple[tuple[str, Value | None, str], ...] = ()

    # The rules.

    def rulebook(self, rules: Rules) -> list[str]:
        """The whole game, in the order that things happen: one unwrapped paragraph for each item."""
        return [
            f"Four play, in two teams, with partners opposite. Play goes {_direction(rules)}, and aces are "
            "high. Everyone cuts a card, and the highest deals first.",
            *self.chapters(rules),
            *self._glossary(rules),
        ]

    def chapters(self, rules: Rules) -> Iterator[str]:
        yield f"This is {rules.game.title}: {rules.preset.about}."
        yield f"The first team to reach {rules.target} wins the match."

    def _glossary(self, rules: Rules) -> Iterator[str]:
        if pairs := [f"{own} for {plain}" for plain, own in self.own_words(rules).items()]:
            yield f"Its players say {listed(pairs)}."

    def own_words(self, rules: Rules) -> Mapping[str, str]:
        """Plain words, with what this preset's players say in their place."""
        return {}

    def word(self, voice: Voice, state: State, plain: str, number: int = 1) -> str:
        """The players' word for `number` of a thing, with the plain one beside it the first time."""
        if (own := self.own_words(state.rules).get(plain)) is None:
            return plural(plain, number)
        word = plural(own, number)
        return f"{word} ({plural(plain, number)})" if voice.explains(own, state) else word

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
        phrases = [f"first to {rules.target}"] if rules.target != usual.target else []
        for name in rules.switches:
            # A switch that the default preset lacks is measured against the first preset to have it.
            default = next(preset.defaults[name] for preset in rules.game.presets if name in preset.defaults)
            if name != "target" and (value := rules[name]) != default:
                phrase = known.get((name, value)) or known.get((name, None)) or f"{name}={{}}"
                phrases.append(phrase.format(as_typed(value)))
        phrases += [phrase for phrase in self.customs(rules) if phrase not in self.customs(usual)]
        if rules.preset.clockwise != usual.preset.clockwise:
            phrases.append(f"play goes {_direction(rules)}")
        return phrases

    def aim(self, voice: Voice, state: State) -> str:
        """What a newcomer is playing for."""
        return f"{voice.side(voice.our_team)} are a team, and the first to {state.rules.target} wins."

    # A turn.

    def question(self, voice: Voice, view: View) -> str:
        state = view.state
        if isinstance(state.next, Decide):
            return "Make your call."
        if state.trick and state.trick.cards:
            return f"{card_name(state.trick.cards[0])} was led. Play a card."
        return "Lead any card."

    def move_name(self, move: str) -> str:
        return " ".join(card_name(word) if word in DECK else word for word in move.replace("-", " ").split())

    def ways_to_type(self, call: str) -> tuple[str, ...]:
        """In lower case, with the one to suggest first."""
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
        return voice.sentence(seat, "{who} says {call}.", "{who} say {call}.", call=self.move_name(call))

    def turned_up(self, voice: Voice, state: State) -> str:
        return joined(f"{card_name(state.kicks[-1])} is turned up.", trump_is(state))

    def shown(self, voice: Voice, state: State) -> str:
        assert state.shown and state.hider is not None
        back = f"The hidden card is {card_name(state.shown)}, and goes back to {voice.who(state.hider)}."
        return joined(back, trump_is(state))

    def trick_won(self, voice: Voice, state: State) -> str:
        trick = state.tricks[-1]
        winner, card = trick.best(state.trump)
        best = card_name(card) if suit(card) == suit(trick.cards[0]) else f"{card_name(card)}, a trump"
        one, many = "{who} wins the {trick} with {best}.", "{who} win the {trick} with {best}."
        won = voice.sentence(winner, one, many, trick=self.word(voice, state, "trick"), best=best)
        return f"{won} The pile holds {state.pile}." if state.pile else won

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
        return count(tally, "trick")

    def facts(self, voice: Voice, state: State) -> Iterator[Fact]:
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
            return "That deal was practice, so none of it counts."
        return "The hand is forfeit." if over.how == "forfeit" else "The hand will be dealt again."

    def result(self, voice: Voice, state: State) -> str:
        return f"{voice.side(state.awards[-1].team)} win the hand." if state.awards else "Nobody scores."

    def score_lines(self, voice: Voice, over: DealOver) -> list[ScoreLine]:
        """Every point of a deal in the order that it counts, and why any other was not scored."""
        return [
            ScoreLine(award_name(each), self.earned(voice, over, each), each.team, each.points)
            for each in over.state.awards
        ]

    def earned(self, voice: Voice, over: DealOver, award: Award) -> str:
        won = over.state.tricks_won
        if over.how == "forfeit":
            return "by forfeit"
        return f"{max(won)} {self.word(voice, over.state, 'trick', max(won))} to {min(won)}"


def trump_is(state: State) -> str:
    return f"Trump is {suit_name(state.trump)}." if state.trump else ""


def eldest(rules: Rules) -> str:
    return f"the player on the dealer's {'left' if rules.preset.clockwise else 'right'}"


def _direction(rules: Rules) -> str:
    return "clockwise" if rules.preset.clockwise else "anticlockwise"
