"""Court Piece in words: its calls, its rulebook and its lesson."""

from collections.abc import Iterator

from cli.games.game import Fact, GameWords, eldest
from cli.games.lesson import LessonMove, LessonPlan, dealt_singly
from cli.words.cards import suit_name
from cli.words.voice import Voice
from p2p.engine import Decide, Rules, State, View
from p2p.engine.cards import SUIT_NAMES
from p2p.engine.court_piece import Region

_LESSON = LessonPlan(
    dealt_singly(
        "AH KH 9H 4C 7S  QH 5H 3H AS 2S KC 8C 6D",
        "JH 4H KS 9S 5S  3S QC 9C 5C QD 9D 7D 3D",
        "TH 7H 2H QS 8S  4S AC 7C 3C JD 8D 4D 2D",
        "8H 6H JS TS 6S  JC TC 6C 2C AD KD TD 5D",
    ),
    (
        LessonMove(
            "trump H",
            "You and Cy, opposite, are a team, and need 7 of the 13 tricks. First you name trump, the suit "
            "that beats all others. It is a blind call: you see five cards now, and eight more only "
            "afterwards. Your best suit is hearts, so call hearts.",
        ),
        "AD",
        LessonMove(
            "6D",
            "A trick is one card from each player, and the highest of the suit led wins it. You must follow "
            "suit if you can, so play 6♦. Try a heart first, if you like, and see it refused.",
        ),
        "3D 2D KD",
        LessonMove(
            "3H",
            "Di won that trick, and so leads again. Now you have no diamonds, so you may play anything. "
            "Even the smallest trump beats K♦: play 3♥.",
        ),
        "7D 4D",
        LessonMove(
            "AH",
            "You won, so you lead. Lead A♥, the top trump. The others must follow suit, which takes away "
            "trumps that they could have used against you.",
        ),
        "4H 2H 6H",
        LessonMove(
            "KH", "Count them: you were dealt six trumps, and three others have fallen. Draw more with K♥."
        ),
        "JH 7H 8H",
        LessonMove(
            "4C",
            "You need not win every trick yourself, since Cy's count for you too. Your K♣ would lose to the "
            "ace, so keep it, and lead the small 4♣.",
        ),
        "5C AC 2C 3C TC",
        LessonMove(
            "KC",
            "Cy took that with the ace, so K♣ is now the best club. Play it. Those are all the rules: the "
            "rest of the hand is yours, with the coach at your elbow.",
        ),
        "9C",
    ),
    "Seven tricks win the hand, and three hands win the match. Call your longest suit, follow suit when you "
    "can, and trump when you cannot.",
)


class CourtPieceWords(GameWords):
    lesson = _LESSON
    switch_phrases = (
        ("leader", "dealer", "the dealer leads"),
        ("leader", "caller", "the caller leads"),
        ("ace-rule", True, "two aces in a row do not collect the pile"),
    )

    def chapters(self, rules: Rules) -> Iterator[str]:
        return _chapters(rules)

    def customs(self, rules: Rules) -> Iterator[str]:
        return _customs(_region(rules))

    def aim(self, voice: Voice, state: State) -> str:
        return f"{voice.side(voice.our_team)} are a team, and need 7 tricks. Trump beats other suits."

    def question(self, voice: Voice, view: View) -> str:
        if isinstance(view.state.next, Decide):
            return "Call trump, on these five cards alone."
        return super().question(voice, view)

    def move_name(self, move: str) -> str:
        return suit_name(move[-1]) if move.startswith("trump ") else super().move_name(move)

    def ways_to_type(self, call: str) -> tuple[str, ...]:
        if not call.startswith("trump "):
            return super().ways_to_type(call)
        name = SUIT_NAMES[call[-1]]
        return (f"{name}s", name, call[-1].lower(), f"trump {name}s")

    def called(self, voice: Voice, state: State, seat: int, call: str) -> str:
        suit = self.move_name(call)
        return voice.sentence(seat, "{who} calls {suit} as trump.", "{who} call {suit} as trump.", suit=suit)

    def facts(self, voice: Voice, state: State) -> Iterator[Fact]:
        if _region(state.rules).piles_up:
            yield Fact("Pile", str(state.pile))


def _region(rules: Rules) -> Region:
    assert isinstance(rules.preset, Region)
    return rules.preset


def _customs(region: Region) -> Iterator[str]:
    if region.piles_up:
        yield "tricks pile up until one player wins two in a row"
    if not region.plays_on:
        yield "a hand ends at 7 tricks"
    for side, (win, court) in (("caller", region.callers_score), ("dealer", region.dealers_score)):
        yield f"the {side}'s team scores {win}" + (f", or {court} for a court" if region.courts else "")
    if region.losers_deal:
        yield "the losers deal"
    if region.packets:
        yield "dealt in packets of 5, 4 and 4"


def _chapters(rules: Rules) -> Iterator[str]:
    region = _region(rules)
    yield (
        f"Everyone is dealt five cards{' in one packet' if region.packets else ''}. The caller, "
        f"{eldest(rules)}, looks at those five and must name a suit as trump, held or not. "
        f"Then everyone gets eight more{', four at a time' if region.packets else ''}."
    )
    yield (
        f"The {rules['leader']} leads the first trick, with any card. Follow suit if you can. If you cannot, "
        "play anything: you never have to trump. The highest trump wins the trick or, with no trump in it, "
        "the highest card of the suit led. The winner leads the next."
    )
    if region.piles_up:
        yield _pile(rules)
    ending = "All 13 tricks are played." if region.plays_on else "The hand ends once a team has 7 tricks."
    yield f"{ending} {_points(region)}"
    yield f"{_next_dealer(region)} The first team to reach {rules.target} wins the match."
    yield (
        "If a player is dropped in the middle of a hand, a team that already has 7 tricks wins it. Otherwise "
        "the other team does"
        + (", and it is a court if the absent player's team has no trick." if region.courts else ".")
    )


def _pile(rules: Rules) -> str:
    aces = " Two in a row both won with aces do not collect, but the second can start a new pair."
    return (
        "Tricks pile up in the middle. When the same player wins two in a row, that player's team collects "
        f"the pile, and the count starts again.{aces if rules['ace-rule'] else ''} "
        "Whoever wins the last trick collects what is left."
    )


def _points(region: Region) -> str:
    if not region.courts:
        return f"The team with 7 or more scores {region.callers_score[0]}."
    winning = "The team that collects 7 or more wins, and all 13" if region.piles_up else "Winning 7-0"
    return (
        "{} is a court. The caller's team scores {} for a win and {} for a court; "
        "the dealer's team scores {} for a win and {} for a court."
    ).format(winning, *region.callers_score, *region.dealers_score)


def _next_dealer(region: Region) -> str:
    if not region.losers_deal:
        return "The caller deals next."
    court = "or the dealer's partner after a court" if region.court_moves_deal else "even after a court"
    return f"If the caller's team won, the same dealer deals again, {court}. If it lost, the caller deals."
