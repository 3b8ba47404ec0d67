"""The rules of Court Piece as they are in force at one table, in sentences."""

from collections.abc import Iterator

from cli.games.game import eldest, first_to_reach
from p2p.engine import Rules
from p2p.engine.court_piece import FULL_RUN, Region
from p2p.i18n import _, joined, ngettext


def _region(rules: Rules) -> Region:
    assert isinstance(rules.preset, Region)
    return rules.preset


def customs(rules: Rules) -> Iterator[str]:
    """A short phrase for each thing that the region decides and no switch does."""
    region = _region(rules)
    if region.piles_up:
        yield _("tricks pile up until one player wins two in a row")
    if not region.plays_on:
        yield _("a hand ends at 7 tricks")
    if rules.get("scoring") != "courts" and region.courts:
        win, court = region.callers_score
        yield _("the caller's team scores {win}, or {court} for a court").format(win=win, court=court)
        win, court = region.dealers_score
        yield _("the dealer's team scores {win}, or {court} for a court").format(win=win, court=court)
    if region.losers_deal:
        yield _("the losers deal")
    if region.packets:
        yield _("dealt in packets of 5, 4 and 4")


def chapters(rules: Rules) -> Iterator[str]:
    """One paragraph for each stage of a hand that these rules have."""
    parts = (_preface, _deal, _redeal, _play, _hidden_card, _pile, _points, _next_deal, _forfeit)
    return filter(None, (joined(*part(rules, _region(rules))) for part in parts))


def _preface(rules: Rules, region: Region) -> Iterator[str]:
    if not region.courts:
        yield _("This is the basic game, which is the one to learn first. It has no courts.")


def _deal(rules: Rules, region: Region) -> Iterator[str]:
    yield (
        _("Everyone is dealt five cards in one packet.")
        if region.packets
        else _("Everyone is dealt five cards.")
    )
    if rules["hidden-trump"]:
        text = _("The caller, {eldest}, looks at those five and lays one face down.")
        yield text.format(eldest=eldest(rules))
        yield _("Its suit is trump, and nobody else knows it.")
    else:
        text = _("The caller, {eldest}, looks at those five and must name a suit as trump, held or not.")
        yield text.format(eldest=eldest(rules))
    if region.packets:
        yield _("Then everyone gets eight more, four at a time.")
    else:
        yield _("Then everyone gets eight more.")


def _redeal(rules: Rules, region: Region) -> Iterator[str]:
    if rules["redeal"]:
        yield _("A caller with no card above a ten among the five may say redeal instead.")
        yield _("Nothing is scored, and the same dealer deals again.")


def _play(rules: Rules, region: Region) -> Iterator[str]:
    if rules["leader"] == "caller":
        yield _("The caller leads the first trick, with any card.")
    else:
        yield _("The dealer leads the first trick, with any card.")
    yield _("Follow suit if you can.")
    if rules["hidden-trump"]:
        yield _("If you cannot, play anything: you never have to trump, but for the one time below.")
    else:
        yield _("If you cannot, play anything: you never have to trump.")
    yield _("The highest trump wins the trick or, with no trump in it, the highest card of the suit led.")
    yield _("The winner leads the next.")


def _hidden_card(rules: Rules, region: Region) -> Iterator[str]:
    if not rules["hidden-trump"]:
        return
    yield _(
        "The face-down card cannot be played, and does not count for following suit. The first player who "
        "cannot follow suit, even the caller, says show. The card is turned up and goes back to the caller, "
        "and the player who asked must play a trump if they hold one. If it is still down after 12 tricks, "
        "the caller shows it."
    )
    if not region.plays_on:
        yield _("A hand may also end with it never shown.")


def _pile(rules: Rules, region: Region) -> Iterator[str]:
    if not region.piles_up:
        return
    yield _("Tricks pile up in the middle.")
    yield _(
        "When the same player wins two in a row, that player's team collects the pile, and the count starts "
        "again."
    )
    if rules["ace-rule"]:
        yield _("Two in a row both won with aces do not collect.")
    if rules["hidden-trump"]:
        yield _("Nothing is collected before the trick in which the card is shown.")
    if rules["first-collect"] != 2:
        yield _("Nothing is collected before trick {number}.").format(number=rules["first-collect"])
    if rules["ace-rule"] or rules["hidden-trump"] or rules["first-collect"] != 2:
        yield _("The second trick of a pair that cannot collect can start a new pair.")
    yield _("Whoever wins the last trick collects what is left.")


def _points(rules: Rules, region: Region) -> Iterator[str]:
    yield _("All 13 tricks are played.") if region.plays_on else _("The hand ends once a team has 7 tricks.")
    if not region.courts:
        yield _("The team with 7 or more scores {points}.").format(points=region.callers_score[0])
        return
    if region.piles_up:
        yield _("The team that collects 7 or more wins, and all 13 is a court.")
    else:
        yield _("Winning 7-0 is a court.")
    if rules["scoring"] == "courts":
        yield ngettext(
            "So is winning {number} hand in a row.", "So is winning {number} hands in a row.", FULL_RUN
        ).format(number=FULL_RUN)
        if rules["dealer-court"] == 1:
            yield _("A court scores 1 for either team, and starts the count of hands again.")
        else:
            text = _("A court scores 1 for the caller's team, and {points} for the dealer's.")
            yield text.format(points=rules["dealer-court"])
            yield _("Either starts the count of hands again.")
        yield _("No other hand scores.")
    else:
        (win, court), (dealers_win, dealers_court) = region.callers_score, region.dealers_score
        yield _(
            "The caller's team scores {win} for a win and {court} for a court; "
            "the dealer's team scores {dealers_win} for a win and {dealers_court} for a court."
        ).format(win=win, court=court, dealers_win=dealers_win, dealers_court=dealers_court)


def _next_deal(rules: Rules, region: Region) -> Iterator[str]:
    if region.losers_deal and region.court_moves_deal:
        yield _(
            "If the caller's team won, the same dealer deals again, or the dealer's partner after a court."
        )
    elif region.losers_deal:
        yield _("If the caller's team won, the same dealer deals again, even after a court.")
    yield _("If it lost, the caller deals.") if region.losers_deal else _("The caller deals next.")
    yield first_to_reach(rules)


def _forfeit(rules: Rules, region: Region) -> Iterator[str]:
    yield _("If a player is dropped in the middle of a hand, a team that already has 7 tricks wins it.")
    yield _("Otherwise the other team does.")
    if region.courts and rules.edition > 1:
        yield _("Either way it is a court if the absent player's team has no trick.")
    elif region.courts:
        yield _("It is then a court if the absent player's team has no trick.")
