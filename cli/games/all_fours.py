"""All Fours in words: its calls, its running count, its score lines and its rulebook."""

from collections.abc import Iterator, Mapping

from cli.games.all_fours_lessons import AS_DEALER, FIRST_DEAL
from cli.games.game import TRICK, Fact, GameWords, ScoreLine, eldest, trump_is
from cli.games.lesson import LessonPlan
from cli.words.cards import card_name, suit_name
from cli.words.fanfare import Fanfare, fanfare, for_the_match
from cli.words.phrases import joined
from cli.words.voice import Voice
from p2p.device.events import Event
from p2p.engine import Award, Rules, State, View
from p2p.engine.all_fours import AllFours
from p2p.engine.cards import Suit, rank, suit, team
from p2p.engine.rules import Value
from p2p.table.events import DealOver, MatchOver, Moved

_KICK_CARDS: dict[Value, str] = {6: "six", 2: "two"}
_CALLS = {
    "beg": ("{who} begs.", "{who} beg."),
    "stand": ("{who} stands.", "{who} stand."),
    "run": (
        "{who} runs the pack: three more cards each, and a new kick.",
        "{who} run the pack: three more cards each, and a new kick.",
    ),
    "take-one": ("{who} says take one: {gift}.", "{who} say take one: {gift}."),
}
_EARNED = {
    "kick": "{card} turned up",
    "take-one": "given on the beg",
    "high": "{card}, the highest trump dealt",
    "low": "{card}, the lowest trump dealt",
    "jack": "{card} brought home",
    "hang-jack": "{card} caught from {holder}",
    "game": "the cards won count {most} to {least}",
}
_BEFORE_PLAY = ("kick", "take-one")
_OWN_WORDS = {"trick": "lift", "point": "chalk", "a match won": "bullseye"}

_RULEBOOK = """\
Everyone is dealt six cards, and the dealer kicks: turns up the next card, to propose its suit as trump. The
dealer's team scores at once for any kick: 1 for an ace, 2 for a {kick_card}, 3 for a jack.

The eldest, {eldest}, stands or begs. Stand, and play starts. On a beg the dealer either says take one, which
gives the eldest's team 1 and keeps the trump, or runs the pack.

A run is three more cards each and another kick. A new suit is trump, and nobody may beg again. The same suit
runs the pack once more. {throwing_in} Points already scored stand, and the same dealer deals again.

The eldest leads. If trump is led, play a trump if you have one. If another suit is led and you hold it,
follow suit or trump. If you do not hold it, play anything. {undertrump} The highest trump wins the trick or,
with no trump in it, the highest card of the suit led. The winner leads the next.

After the last trick come High, Low, Jack and Game, in that order. High and Low are 1 each, to the teams that
were dealt the highest and the lowest trump in play. Jack is 1 for bringing home your own side's jack of
trumps, or {rules[hang-jack]} for capturing the other side's: hang jack.

Game is {rules[game-points]}, to the team whose tricks count higher: ten 10, ace 4, king 3, queen 2, jack 1.
On a tie nobody gets it.

The first team to reach {rules.target} wins at that instant, even on a kick or partway through the count.
Until then, the eldest deals next.

If a player is dropped in the middle of a hand, the other team gets High, Low, hang jack and Game."""
_THIRD_KICK = "If the third kick is still that suit, the deal is thrown in."
_LAST_CARD = (
    "If the third kick is still that suit, the last card is kicked too. If even that is the same suit, the "
    "deal is thrown in."
)
_UNDERTRUMP = "You may undertrump."
_NO_UNDERTRUMP = (
    "Once a plain suit has been trumped, you may play a lower trump only if you hold nothing else but trumps."
)


class AllFoursWords(GameWords):
    """The wording of All Fours."""

    lesson = FIRST_DEAL
    tally_name = "Game"
    switch_phrases = (
        ("kick-card", 2, "a kicked two scores 2, and a six nothing"),
        ("game-points", 2, "Game is worth 2"),
        ("undertrump", False, "no undertrumping"),
        ("last-card", True, "the last card is kicked before a deal is thrown in"),
        ("hang-jack", None, "hang jack is worth {}"),
    )

    def own_words(self, rules: Rules) -> Mapping[str, str]:
        return _OWN_WORDS

    def lessons(self, rules: Rules) -> tuple[LessonPlan, ...]:
        return FIRST_DEAL, AS_DEALER

    def chapters(self, rules: Rules) -> Iterator[str]:
        rulebook = _RULEBOOK.format(
            rules=rules,
            eldest=eldest(rules),
            kick_card=_KICK_CARDS[rules["kick-card"]],
            throwing_in=_LAST_CARD if rules["last-card"] else _THIRD_KICK,
            undertrump=_UNDERTRUMP if rules["undertrump"] else _NO_UNDERTRUMP,
        )
        return (paragraph.replace("\n", " ") for paragraph in rulebook.split("\n\n"))

    def aim(self, voice: Voice, state: State) -> str:
        side, target = voice.side(voice.our_team), state.rules.target
        return f"{side} play for High, Low, Jack and Game, first to {target}. {TRICK}"

    def likely_trump(self, state: State) -> Suit | None:
        return state.trump or (suit(state.kicks[-1]) if state.kicks else None)

    def question(self, voice: Voice, view: View) -> str:
        state = view.state
        if "beg" in view.legal:
            return f"Stand to play with {suit_name(suit(state.kicks[0]))} as trump, or beg for better?"
        if "run" in view.legal:
            point = self.word(voice, state, "point")
            return f"Give {voice.who(state.eldest)} a {point} and keep this trump, or run the pack?"
        return super().question(voice, view)

    def warning(self, view: View, move: str) -> str:
        state, target = view.state, view.state.rules.target
        if move == "take-one" and state.after(move).winner is not None:
            return f"Take one gives the other team the last point of {target}: you lose the match."
        return ""

    def tell(self, voice: Voice, event: Event) -> list[str]:
        lines = super().tell(voice, event)
        if isinstance(event, MatchOver):
            return [joined(*lines, "That is a bullseye (a match won).")]
        return lines

    def called(self, voice: Voice, state: State, seat: int, call: str) -> str:
        beggars = voice.team(team(state.eldest))
        gift = f"1 {self.word(voice, state, 'point')} to {beggars}" if call == "take-one" else ""
        return joined(voice.sentence(seat, *_CALLS[call], gift=gift), trump_is(state))

    def turned_up(self, voice: Voice, state: State) -> str:
        card = state.kicks[-1]
        parts = [
            voice.sentence(state.dealer, "{who} kicks {card}.", "{who} kick {card}.", card=card_name(card))
        ]
        if state.awards and state.awards[-1].card == card:
            points, dealers = state.awards[-1].points, voice.team(team(state.dealer))
            parts.append(f"That scores {points} {self.word(voice, state, 'point', points)} for {dealers}.")
        if not state.trump and len(state.kicks) > 1 and state.winner is None:
            parts.append("The same suit again." if state.over else "The same suit, so the pack runs on.")
        return joined(*parts, trump_is(state))

    def trick_won(self, voice: Voice, state: State) -> str:
        won = super().trick_won(voice, state)
        if _jack_hanged_by(state) is not None:
            return f"{won} Hang jack! {card_name(f'J{state.trump}')} is caught."
        return won

    def fanfare(self, voice: Voice, event: Event) -> Fanfare | None:
        if isinstance(event, MatchOver):
            return for_the_match(voice, event.winner, "Bullseye!")
        if isinstance(event, Moved) and (hangmen := _jack_hanged_by(event.state)) is not None:
            return fanfare(
                voice, hangmen, "Hang jack!", voice.of_team(hangmen, "{who} have caught the jack.")
            )
        return None

    def tally(self, state: State) -> tuple[int, int]:
        assert isinstance(state, AllFours)
        return state.game_count

    def tally_words(self, tally: int) -> str:
        return f"{tally} for Game"

    def facts(self, voice: Voice, state: State) -> Iterator[Fact]:
        """Who has High, Low and the jack, of the trumps that have been played so far."""
        if not state.trump:
            return
        holder = {card: seat for seat, card in state.plays if suit(card) == state.trump}
        for name, pick in (("High", max), ("Low", min)):
            card = pick(holder, key=rank, default=None)
            yield Fact(name, f"{card_name(card)}, {voice.who(holder[card])}" if card else "not yet")
        jack = f"J{state.trump}"
        taker = next((trick.winner for trick in state.tricks if jack in trick.cards), None)
        if taker is None:
            yield Fact(
                "Jack", "kicked" if jack in state.kicks else "in play" if jack in holder else "not yet"
            )
        elif team(taker) == team(holder[jack]):
            yield Fact("Jack", f"home, {voice.who(holder[jack])}")
        else:
            yield Fact("Jack", f"hanged by {voice.who(taker)}")

    def result(self, voice: Voice, state: State) -> str:
        if not state.tricks:
            thrown_in = state.winner is None
            return "Thrown in: every kick was one suit." if thrown_in else "Decided before a card is led."
        gains = [sum(award.points for award in state.awards if award.team == side) for side in (0, 1)]
        points = self.word(voice, state, "point", sum(gains)).capitalize()
        return f"{points} this deal: {voice.standing((gains[0], gains[1]))}."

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
        for name, awards, why_not in (
            ("High", ["high"], "nobody held a trump"),
            ("Low", ["low"], "nobody held a trump"),
            ("Jack", ["jack", "hang-jack"], f"nobody was dealt {card_name(f'J{state.trump}')}"),
            ("Game", ["game"], f"the cards won count {self.tally(state)[0]} each"),
        ):
            decided = state.winner is not None and lines[-1] in sheet
            unscored = ScoreLine(name, "the match was already won" if decided else why_not)
            sheet.append(next((line for award, line in awarded if award.name in awards), unscored))
        return sheet


def _jack_hanged_by(state: State) -> int | None:
    """The team that has caught the other's jack of trumps, in a trick that has only just been finished."""
    if not state.tricks or (state.trick and state.trick.cards):
        return None
    trick, jack = state.tricks[-1], f"J{state.trump}"
    winners = team(trick.best(state.trump)[0])
    return winners if any(card == jack and team(seat) != winners for seat, card in trick.plays) else None
