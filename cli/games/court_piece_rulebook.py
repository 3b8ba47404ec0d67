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
    if rules.get("scoring") != "courts" and region.courts:
        yield "the caller's team scores {}, or {} for a court".format(*region.callers_score)
        yield "the dealer's team scores {}, or {} for a court".format(*region.dealers_score)
    if region.losers_deal:
        yield "the losers deal"
    if region.packets:
        yield "dealt in packets of 5, 4 and 4"


def chapters(rules: Rules) -> Iterator[str]:
    parts = (_preface, _deal, _redeal, _play, _hidden_card, _pile, _points, _next_deal, _forfeit)
    return filter(None, (joined(*part(rules, _region(rules))) for part in parts))


def _preface(rules: Rules, region: Region) -> Iterator[str]:
    if not region.courts:
        yield f"This is {region.name}, the basic game, which is the one to learn first. It has no courts."


def _deal(rules: Rules, region: Region) -> Iterator[str]:
    yield "Everyone is dealt five cards in one packet." if region.packets else "Everyone is dealt five cards."
    if rules["hidden-trump"]:
        yield f"The caller, {eldest(rules)}, looks at those five and lays one face down."
        yield "Its suit is trump, and nobody else knows it."
    else:
        yield f"The caller, {eldest(rules)}, looks at those five and must name a suit as trump, held or not."
    if region.packets:
        yield "Then everyone gets eight more, four at a time."
    else:
        yield "Then everyone gets eight more."


def _redeal(rules: Rules, region: Region) -> Iterator[str]:
    if rules["redeal"]:
        yield "A caller with no card above a ten among the five may say redeal instead."
        yield "Nothing is scored, and the same dealer deals again."


def _play(rules: Rules, region: Region) -> Iterator[str]:
    if rules["leader"] == "caller":
        yield "The caller leads the first trick, with any card."
    else:
        yield "The dealer leads the first trick, with any card."
    yield "Follow suit if you can."
    if rules["hidden-trump"]:
        yield "If you cannot, play anything: you never have to trump, but for the one time below."
    else:
        yield "If you cannot, play anything: you never have to trump."
    yield "The highest trump wins the trick or, with no trump in it, the highest card of the suit led."
    yield "The winner leads the next."


def _hidden_card(rules: Rules, region: Region) -> Iterator[str]:
    if not rules["hidden-trump"]:
        return
    yield (
        "The face-down card cannot be played, and does not count for following suit. The first player who "
        "cannot follow suit, even the caller, says show. The card is turned up and goes back to the caller, "
        "and the player who asked must play a trump if they hold one. If it is still down after 12 tricks, "
        "the caller shows it."
    )
    if not region.plays_on:
        yield "A hand may also end with it never shown."


def _pile(rules: Rules, region: Region) -> Iterator[str]:
    if not region.piles_up:
        return
    yield "Tricks pile up in the middle."
    yield (
        "When the same player wins two in a row, that player's team collects the pile, and the count starts "
        "again."
    )
    if rules["ace-rule"]:
        yield "Two in a row both won with aces do not collect."
    if rules["hidden-trump"]:
        yield "Nothing is collected before the trick in which the card is shown."
    if rules["first-collect"] != 2:
        yield f"Nothing is collected before trick {rules['first-collect']}."
    if rules["ace-rule"] or rules["hidden-trump"] or rules["first-collect"] != 2:
        yield "The second trick of a pair that cannot collect can start a new pair."
    yield "Whoever wins the last trick collects what is left."


def _points(rules: Rules, region: Region) -> Iterator[str]:
    yield "All 13 tricks are played." if region.plays_on else "The hand ends once a team has 7 tricks."
    if not region.courts:
        yield f"The team with 7 or more scores {region.callers_score[0]}."
        return
    if region.piles_up:
        yield "The team that collects 7 or more wins, and all 13 is a court."
    else:
        yield "Winning 7-0 is a court."
    if rules["scoring"] == "courts":
        yield f"So is winning {FULL_RUN} hands in a row."
        if rules["dealer-court"] == 1:
            yield "A court scores 1 for either team, and starts the count of hands again."
        else:
            yield f"A court scores 1 for the caller's team, and {rules['dealer-court']} for the dealer's."
            yield "Either starts the count of hands again."
        yield "No other hand scores."
    else:
        yield (
            "The caller's team scores {} for a win and {} for a court; "
            "the dealer's team scores {} for a win and {} for a court."
        ).format(*region.callers_score, *region.dealers_score)


def _next_deal(rules: Rules, region: Region) -> Iterator[str]:
    if region.losers_deal and region.court_moves_deal:
        yield "If the caller's team won, the same dealer deals again, or the dealer's partner after a court."
    elif region.losers_deal:
        yield "If the caller's team won, the same dealer deals again, even after a court."
    yield "If it lost, the caller deals." if region.losers_deal else "The caller deals next."
    yield f"The first team to reach {rules.target} wins the match."


def _forfeit(rules: Rules, region: Region) -> Iterator[str]:
    yield "If a player is dropped in the middle of a hand, a team that already has 7 tricks wins it."
    yield "Otherwise the other team does."
    if region.courts and rules.edition > 1:
        yield "Either way it is a court if the absent player's team has no trick."
    elif region.courts:
        yield "It is then a court if the absent player's team has no trick."
