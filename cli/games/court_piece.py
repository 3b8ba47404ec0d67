"""Court Piece in words: its calls, its pile, its hidden card and its score lines."""

from collections.abc import Iterator, Mapping

from cli.games import court_piece_rulebook as rulebook
from cli.games.court_piece_lessons import FIRST_DEAL, HIDDEN_RUNG
from cli.games.game import TRICK, Fact, GameWords, ScoreLine
from cli.games.lesson import LessonPlan
from cli.words.cards import card_name, suit_name
from cli.words.fanfare import Fanfare, fanfare
from cli.words.phrases import joined
from cli.words.voice import Voice
from p2p.device.events import Event
from p2p.engine import Award, Rules, State, View
from p2p.engine.cards import SUIT_WORDS, suit
from p2p.engine.court_piece import FULL_RUN, CourtPiece
from p2p.table.events import DealOver

_URDU = {"trump": "rung", "trick": "sir", "court": "kot"}
_PERSIAN = {"caller": "hakem", "trump": "hokm", "court": "kot"}
_OWN_WORDS = {"hokm": _PERSIAN, **dict.fromkeys(("classic", "double-sir", "hidden-rung", "kot"), _URDU)}
_CALLS = {  # by whether the trump is hidden, and whether the caller has a title
    (False, False): ("{who} calls {suit} as {trump}.", "{who} call {suit} as {trump}."),
    (True, False): ("{who} lays a card face down as {trump}.", "{who} lay a card face down as {trump}."),
    (False, True): (
        "{who}, the {caller}, calls {suit} as {trump}.",
        "{who}, the {caller}, call {suit} as {trump}.",
    ),
    (True, True): (
        "{who}, the {caller}, lays a card face down as {trump}.",
        "{who}, the {caller}, lay a card face down as {trump}.",
    ),
}


class CourtPieceWords(GameWords):
    """The wording of Court Piece."""

    lesson = FIRST_DEAL
    switch_phrases = (
        ("leader", "dealer", "the dealer leads"),
        ("leader", "caller", "the caller leads"),
        ("ace-rule", True, "two aces in a row do not collect the pile"),
        ("first-collect", None, "the pile cannot be collected before trick {}"),
        ("hidden-trump", True, "the trump is a face-down card"),
        ("redeal", True, "a caller with no card above a ten may ask for a redeal"),
        ("scoring", "courts", "only courts score"),
        ("dealer-court", None, "a court by the dealer's team scores {}"),
    )

    # The rules.

    chapters, customs = staticmethod(rulebook.chapters), staticmethod(rulebook.customs)

    def own_words(self, rules: Rules) -> Mapping[str, str]:
        return _OWN_WORDS.get(rules.preset.name, {})

    def lessons(self, rules: Rules) -> tuple[LessonPlan, ...]:
        return (HIDDEN_RUNG if rules["hidden-trump"] else FIRST_DEAL,)

    def aim(self, voice: Voice, state: State) -> str:
        return f"{voice.side(voice.our_team)} are a team, and need 7 tricks. {TRICK}"

    # A turn.

    def question(self, voice: Voice, view: View) -> str:
        state = view.state
        assert isinstance(state, CourtPiece)
        if "show" in view.legal:
            if state.trick:
                return "You cannot follow suit, so say show."
            return "Only the hidden card is left, so say show."
        if state.must_trump and any(suit(card) == state.trump for card in view.hand):
            return "You said show, so you must play a trump."
        if state.moves:
            return super().question(voice, view)
        trump = self.word(voice, state, "trump")
        if "hide" in state.calls:
            return f"Hide one card. Its suit will be {trump}."
        if self.title(state, view.seat):
            return f"As {self.word(voice, state, 'caller')}, call {trump} on these five cards alone."
        return f"Call {trump}, on these five cards alone."

    def move_name(self, move: str) -> str:
        return suit_name(move[-1]) if move.startswith("trump ") else super().move_name(move)

    def ways_to_type(self, call: str) -> tuple[str, ...]:
        if not call.startswith("trump "):
            return super().ways_to_type(call)
        name = SUIT_WORDS[call[-1]]
        return (f"{name}s", name, call[-1].lower(), f"trump {name}s")

    # The play.

    def called(self, voice: Voice, state: State, seat: int, call: str) -> str:
        if call == "show" and state.trick:
            forms = "{who} cannot follow suit, and says show.", "{who} cannot follow suit, and say show."
            return voice.sentence(seat, *forms)
        if call in ("show", "redeal"):
            return super().called(voice, state, seat, call)
        one, many = _CALLS[call == "hide", bool(self.title(state, seat))]
        caller, trump = (self.word(voice, state, plain) for plain in ("caller", "trump"))
        return voice.sentence(seat, one, many, caller=caller, suit=self.move_name(call), trump=trump)

    def trick_won(self, voice: Voice, state: State) -> str:
        assert isinstance(state, CourtPiece)
        return joined(super().trick_won(voice, state), _pile_news(state) if state.region.piles_up else "")

    def title(self, state: State, seat: int) -> str:
        return self.own_words(state.rules).get("caller", "") if seat == state.eldest else ""

    def facts(self, voice: Voice, state: State) -> Iterator[Fact]:
        assert isinstance(state, CourtPiece)
        if title := self.title(state, state.caller):
            yield Fact(title.capitalize(), voice.subject(state.caller))
        if state.region.piles_up:
            yield Fact("Pile", str(state.pile))
        if state.shown and state.shown not in state.seen:
            yield Fact("Shown", f"{card_name(state.shown)}, {voice.who(state.caller)}")
        if state.full_run:
            yield Fact("Run", f"{state.run[voice.our_team]} to {state.run[1 - voice.our_team]}")

    def fanfare(self, voice: Voice, event: Event) -> Fanfare | None:
        if isinstance(event, DealOver) and event.how == "played":
            for award in event.state.awards:
                if award.name == "court":
                    own = self.own_words(event.state.rules)
                    title = "Kot!" if "court" in own else "Court!"
                    line = voice.of_team(award.team, "{who} have made a clean sweep.")
                    return fanfare(voice, award.team, title, line)
        return super().fanfare(voice, event)

    # The score.

    def headline(self, voice: Voice, over: DealOver) -> str:
        state, headline = over.state, super().headline(voice, over)
        if state.awards and state.awards[-1].name == "court":
            return f"{headline} It is a {self.word(voice, state, 'court')}!"
        if state.awards and state.full_run:
            court = self.word(voice, state, "court")
            return f"{headline} That is {max(state.run)} in a row, and {FULL_RUN} make a {court}."
        return headline

    def result(self, voice: Voice, state: State) -> str:
        if not state.awards:
            return f"Thrown in: {voice.who(state.eldest)} had no card above a ten."
        return super().result(voice, state)

    def score_lines(self, voice: Voice, over: DealOver) -> list[ScoreLine]:
        lines = super().score_lines(voice, over)
        return [line if line.points else ScoreLine(line.name, "only a court scores") for line in lines]

    def earned(self, voice: Voice, over: DealOver, award: Award) -> str:
        assert isinstance(over.state, CourtPiece)
        return f"{FULL_RUN} hands in a row" if over.state.court_by_run else super().earned(voice, over, award)


def _pile_news(state: CourtPiece) -> str:
    """That the last trick collected the pile, or why it did not although it was the second in a row."""
    if not state.pile:
        return "That collects the pile."
    if state.pile < 2 or state.tricks[-1].winner != state.tricks[-2].winner:
        return ""
    if state.face_down:
        return "It waits until the card is shown."
    if len(state.tricks) < int(state.rules["first-collect"]):
        return f"It waits until trick {state.rules['first-collect']}."
    return "Two aces in a row do not collect it."
