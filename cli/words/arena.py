"""How a duel between two bots came out."""

from collections.abc import Iterator
from math import inf

from cli.words.phrases import as_named
from p2p.bots.arena import Estimate, Tally
from p2p.engine import Rules
from p2p.i18n import _, ngettext
from p2p.text import clean

_MOST = "95%"  # a part, since gettext would take the sign in a message for a format


def report(rules: Rules, bots: tuple[str, str], decks: int, seed: int, tally: Tally) -> Iterator[str]:
    """The lines that `arena` prints: a table of the two bots, and whether one is stronger."""
    names = [f"{letter}: {clean(bot, 36)}" for letter, bot in zip("AB", bots, strict=True)]
    width, lead = max(map(len, names)), tally.points_a_hand

    def row(name: str, won: object, points: object, quick: str) -> str:
        return f"{name:<{width}}  {won:>9}  {points:>6}  {quick:>19}"

    yield ngettext(
        "{rules}: {number} deck, played twice, seed {seed}",
        "{rules}: {number} decks, each played twice, seed {seed}",
        decks,
    ).format(rules=as_named(rules), number=decks, seed=seed)
    yield ""
    yield row("", _("Hands won"), _("Points"), _("{share} of moves within").format(share=_MOST))
    for side, name in enumerate(names):
        yield row(
            name, tally.won(side), tally.points(side), _("{time:.1f} ms").format(time=tally.p95_ms(side))
        )
    yield ""
    yield _("A's share of hands won: {share}").format(share=_with_interval(tally.share_won, ".1%", 0, 1))
    yield _("A's points a hand: {points}").format(points=_with_interval(lead, "+.2f"))
    if lead.margin is None or abs(lead.mean) <= lead.margin:
        yield _("That could be a tie. More --deals would narrow the interval.")
    else:
        stronger = "A" if lead.mean > 0 else "B"
        yield _("{bot} is stronger: the interval for points excludes a tie.").format(bot=stronger)


def _with_interval(estimate: Estimate, style: str, least: float = -inf, most: float = inf) -> str:
    mean, margin = estimate.mean, estimate.margin
    if margin is None:
        return f"{mean:{style}}"
    low, high = max(least, mean - margin), min(most, mean + margin)
    return _("{mean} ({level} interval {low} to {high})").format(
        level=_MOST, mean=f"{mean:{style}}", low=f"{low:{style}}", high=f"{high:{style}}"
    )
