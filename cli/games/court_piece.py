"""Court Piece in words: its calls, its pile, its hidden card and its score lines."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from cli.games import court_piece_rulebook as rulebook
from cli.games.court_piece_lessons import FIRST_DEAL, HIDDEN_RUNG
from cli.games.game import TRICK, Fact, GameWords, ScoreLine, whose
from cli.games.lesson import LessonPlan
from cli.games.terms import term
from cli.words.cards import card_name, suit_name
from cli.words.fanfare import Fanfare, fanfare
from cli.words.voice import Voice
from p2p.device.events import Event
from p2p.engine import DECK, Award, Rules, State, View
from p2p.engine.cards import SUIT_WORDS, suit
from p2p.engine.court_piece import FULL_RUN, CourtPiece
from p2p.i18n import _, joined, ngettext, pgettext
from p2p.table.events import DealOver

_URDU = {"trump": "rung", "trick": "sir", "court": "kot"}
_PERSIAN = {"caller": "hakem", "trump": "hokm", "court": "kot"}
_OWN_WORDS = {"hokm": _PERSIAN, **dict.fromkeys(("classic", "double-sir", "hidden-rung", "kot"), _URDU)}


class CourtPieceWords(GameWords):
    """The wording of Court Piece."""

    lesson = FIRST_DEAL
    call_names: ClassVar[Mapping[str, str]] = {
        "hide": pgettext("a call", "hide"),
        "show": pgettext("a call", "show"),
        "redeal": pgettext("a call", "redeal"),
    }
    award_names: ClassVar[Mapping[str, str]] = {
        "hand": pgettext("a deal that was won", "Hand"),
        "court": pgettext("a clean sweep", "Court"),
    }
    switch_phrases = (
        ("leader", "dealer", _("the dealer leads")),
        ("leader", "caller", _("the caller leads")),
        ("ace-rule", True, _("two aces in a row do not collect the pile")),
        ("first-collect", None, _("the pile cannot be collected before trick {value}")),
        ("hidden-trump", True, _("the trump is a face-down card")),
        ("redeal", True, _("a caller with no card above a ten may ask for a redeal")),
        ("scoring", "courts", _("only courts score")),
        ("dealer-court", None, _("a court by the dealer's team scores {value}")),
    )

    # The rules.

    chapters, customs = staticmethod(rulebook.chapters), staticmethod(rulebook.customs)

    def own_words(self, rules: Rules) -> Mapping[str, str]:
        return _OWN_WORDS.get(rules.preset.name, {})

    def lessons(self, rules: Rules) -> tuple[LessonPlan, ...]:
        return (HIDDEN_RUNG if rules["hidden-trump"] else FIRST_DEAL,)

    def aim(self, voice: Voice, state: State) -> str:
        return joined(voice.of_team(voice.our_team, "{who} are a team, and need 7 tricks."), TRICK)

    # A turn.

    def question(self, voice: Voice, view: View) -> str:
        state = view.state
        assert isinstance(state, CourtPiece)
        if "show" in view.legal:
            if state.trick:
                return _("You cannot follow suit, so say show.")
            return _("Only the hidden card is left, so say show.")
        if state.must_trump and any(suit(card) == state.trump for card in view.hand):
            return _("You said show, so you must play a trump.")
        if state.moves:
            return super().question(voice, view)
        trump = self.word(voice, state, "trump")
        if "hide" in state.calls:
            return _("Hide one card. Its suit will be {trump}.").format(trump=trump)
        if self.title(state, view.seat):
            text = _("As {caller}, call {trump} on these five cards alone.")
            return text.format(caller=self.word(voice, state, "caller"), trump=trump)
        return _("Call {trump}, on these five cards alone.").format(trump=trump)

    def move_name(self, move: str) -> str:
        if move.startswith("hide ") and move[5:] in DECK:
            return pgettext("a call", "hide {card}").format(card=card_name(move[5:]))
        return suit_name(move[-1]) if move.startswith("trump ") else super().move_name(move)

    def ways_to_type(self, call: str) -> tuple[str, ...]:
        if not call.startswith("trump "):
            return super().ways_to_type(call)
        name = SUIT_WORDS[call[-1]]
        return (f"{name}s", name, call[-1].lower(), f"trump {name}s")

    # The play.

    def called(self, voice: Voice, state: State, seat: int, call: str) -> str:
        if call == "show" and state.trick:
            return voice.sentence(
                seat, "{who} cannot follow suit, and says show.", "{who} cannot follow suit, and say show."
            )
        if call in ("show", "redeal"):
            return super().called(voice, state, seat, call)
        parts = {plain: self.word(voice, state, plain) for plain in ("caller", "trump")}
        titled = bool(self.title(state, seat))
        if call == "hide" and titled:
            return voice.sentence(
                seat,
                "{who}, the {caller}, lays a card face down as {trump}.",
                "{who}, the {caller}, lay a card face down as {trump}.",
                **parts,
            )
        if call == "hide":
            return voice.sentence(
                seat,
                "{who} lays a card face down as {trump}.",
                "{who} lay a card face down as {trump}.",
                **parts,
            )
        parts["suit"] = self.move_name(call)
        if titled:
            return voice.sentence(
                seat,
                "{who}, the {caller}, calls {suit} as {trump}.",
                "{who}, the {caller}, call {suit} as {trump}.",
                **parts,
            )
        return voice.sentence(
            seat, "{who} calls {suit} as {trump}.", "{who} call {suit} as {trump}.", **parts
        )

    def trick_won(self, voice: Voice, state: State) -> str:
        assert isinstance(state, CourtPiece)
        return joined(super().trick_won(voice, state), _pile_news(state) if state.region.piles_up else "")

    def title(self, state: State, seat: int) -> str:
        own = self.own_words(state.rules).get("caller")
        return term(own) if own and seat == state.eldest else ""

    def facts(self, voice: Voice, state: State) -> Iterator[Fact]:
        assert isinstance(state, CourtPiece)
        if self.title(state, state.caller):
            yield Fact(_("Hakem"), voice.subject(state.caller))
        if state.region.piles_up:
            yield Fact(pgettext("tricks not yet collected", "Pile"), str(state.pile))
        if state.shown and state.shown not in state.seen:
            yield Fact(
                pgettext("the card that lay face down", "Shown"), whose(voice, state.shown, state.caller)
            )
        if state.full_run:
            ours, theirs = voice.ours_first(state.run)
            run = _("{ours} to {theirs}").format(ours=ours, theirs=theirs)
            yield Fact(pgettext("hands won in a row", "Run"), run)

    def fanfare(self, voice: Voice, event: Event) -> Fanfare | None:
        if isinstance(event, DealOver) and event.how == "played":
            for award in event.state.awards:
                if award.name == "court":
                    own = self.own_words(event.state.rules)
                    title = _("Kot!") if "court" in own else _("Court!")
                    line = voice.of_team(award.team, "{who} have made a clean sweep.")
                    return fanfare(voice, award.team, title, line)
        return super().fanfare(voice, event)

    # The score.

    def headline(self, voice: Voice, over: DealOver) -> str:
        state, headline = over.state, super().headline(voice, over)
        if state.awards and state.awards[-1].name == "court":
            return joined(headline, _("It is a {court}!").format(court=self.word(voice, state, "court")))
        if state.awards and state.full_run:
            court = self.word(voice, state, "court")
            run = _("That is {run} in a row, and {full_run} make a {court}.")
            return joined(headline, run.format(run=max(state.run), full_run=FULL_RUN, court=court))
        return headline

    def result(self, voice: Voice, state: State) -> str:
        if not state.awards:
            return _("Thrown in: {who} had no card above a ten.").format(who=voice.who(state.eldest))
        return super().result(voice, state)

    def score_lines(self, voice: Voice, over: DealOver) -> list[ScoreLine]:
        lines = super().score_lines(voice, over)
        return [line if line.points else ScoreLine(line.name, _("only a court scores")) for line in lines]

    def earned(self, voice: Voice, over: DealOver, award: Award) -> str:
        assert isinstance(over.state, CourtPiece)
        if over.state.court_by_run:
            return ngettext("{number} hand in a row", "{number} hands in a row", FULL_RUN).format(
                number=FULL_RUN
            )
        return super().earned(voice, over, award)


def _pile_news(state: CourtPiece) -> str:
    """That the last trick collected the pile, or why it did not although it was the second in a row."""
    if not state.pile:
        return _("That collects the pile.")
    if state.pile < 2 or state.tricks[-1].winner != state.tricks[-2].winner:
        return ""
    if state.face_down:
        return _("It waits until the card is shown.")
    if len(state.tricks) < int(state.rules["first-collect"]):
        return _("It waits until trick {number}.").format(number=state.rules["first-collect"])
    return _("Two aces in a row do not collect it.")
