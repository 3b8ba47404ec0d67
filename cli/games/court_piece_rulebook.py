"""The rules of Court Piece as they are in force at one table, in sentences."""

from collections.abc import Iterator

from cli.games.game import eldest
from cli.words.phrases import joined
from p2p.engine import Rules
from p2p.engine.court_piece import FULL_RUN, Region


def _region(rules: Rules) -> Region:
    assert isinstance(rules.preset, Region)
    return rules.preset


def customs(rules: Rules) -> Iterator[str]:
    region = _region(rules)
    if region.piles_up:
        yield "tricks pile up until one player wins two in a row"
    if not region.plays_on:
        yield "a hand ends at 7 tricks"
    if rules.get("scoring") != "courts":
        for side, (win, court) in (("caller", region.callers_score), ("dealer", region.dealers_score)):
            yield f"the {side}'s team scores {win}" + (f", or {court} for a court" if region.courts else "")
    if region.losers_deal:
        yield "the losers deal"
    if region.packets:
        yield "dealt in packets of 5, 4 and 4"


def chapters(rules: Rules) -> Iterator[str]:
    region = _region(rules)
    if not region.courts:
        yield f"This is {region.name}, the basic game, which is the one to learn first. It has no courts."
    call = "must name a suit as trump, held or not"
    if rules["hidden-trump"]:
        call = "lays one face down. Its suit is trump, and nobody else knows it"
    yield (
        f"Everyone is dealt five cards{' in one packet' if region.packets else ''}. The caller, "
        f"{eldest(rules)}, looks at those five and {call}. "
        f"Then everyone gets eight more{', four at a time' if region.packets else ''}."
    )
    if rules["redeal"]:
        yield (
            "A caller with no card above a ten among the five may say redeal instead. Nothing is scored, "
            "and the same dealer deals again."
        )
    one_exception = ", but for the one time below" if rules["hidden-trump"] else ""
    yield (
        f"The {rules['leader']} leads the first trick, with any card. Follow suit if you can. If you cannot, "
        f"play anything: you never have to trump{one_exception}. The highest trump wins the trick or, with "
        "no trump in it, the highest card of the suit led. The winner leads the next."
    )
    if rules["hidden-trump"]:
        yield _hidden_card(region)
    if region.piles_up:
        yield _pile(rules)
    ending = "All 13 tricks are played." if region.plays_on else "The hand ends once a team has 7 tricks."
    yield f"{ending} {_points(rules)}"
    yield f"{_next_dealer(region)} The first team to reach {rules.target} wins the match."
    when = "Either way it" if rules.edition > 1 else "It then"
    yield joined(
        "If a player is dropped in the middle of a hand, a team that already has 7 tricks wins it. Otherwise "
        "the other team does.",
        f"{when} is a court if the absent player's team has no trick." if region.courts else "",
    )


def _hidden_card(region: Region) -> str:
    return (
        "The face-down card cannot be played, and does not count for following suit. The first player who "
        "cannot follow suit, even the caller, says show. The card is turned up and goes back to the caller, "
        "and the player who asked must play a trump if they hold one. If it is still down after 12 tricks, "
        "the caller shows it." + ("" if region.plays_on else " A hand may also end with it never shown.")
    )


def _pile(rules: Rules) -> str:
    pairs = []
    if rules["ace-rule"]:
        pairs.append("Two in a row both won with aces do not collect.")
    if rules["hidden-trump"]:
        pairs.append("Nothing is collected before the trick in which the card is shown.")
    if rules["first-collect"] != 2:
        pairs.append(f"Nothing is collected before trick {rules['first-collect']}.")
    return joined(
        "Tricks pile up in the middle. When the same player wins two in a row, that player's team collects "
        "the pile, and the count starts again.",
        *pairs,
        "The second trick of a pair that cannot collect can start a new pair." if pairs else "",
        "Whoever wins the last trick collects what is left.",
    )


def _points(rules: Rules) -> str:
    region = _region(rules)
    if not region.courts:
        return f"The team with 7 or more scores {region.callers_score[0]}."
    winning = "The team that collects 7 or more wins, and all 13" if region.piles_up else "Winning 7-0"
    if rules["scoring"] == "courts":
        return (
            f"{winning} is a court, and so is winning {FULL_RUN} hands in a row. A court scores 1 for "
            "either team, and starts the count of hands again. No other hand scores."
        )
    return (
        "{} is a court. The caller's team scores {} for a win and {} for a court; "
        "the dealer's team scores {} for a win and {} for a court."
    ).format(winning, *region.callers_score, *region.dealers_score)


def _next_dealer(region: Region) -> str:
    if not region.losers_deal:
        return "The caller deals next."
    court = "or the dealer's partner after a court" if region.court_moves_deal else "even after a court"
    return f"If the caller's team won, the same dealer deals again, {court}. If it lost, the caller deals."
