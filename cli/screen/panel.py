"""The heading and the panel: the facts that are always in view, and under them what has been said."""

from collections.abc import Iterator
from string import digits

from cli.screen.canvas import Area, Canvas, clip, width_of, wrap
from cli.session.picture import Picture, Place
from cli.words.cards import card_name, card_names, suit_name

_LOG_FROM = 14  # rows down the panel, so that the log keeps its place as facts come and go


def draw_heading(canvas: Canvas, area: Area, picture: Picture, *asides: str) -> None:
    """On the right goes the first of `asides` that fits."""
    rules, deal = picture.rules, picture.deal
    x = canvas.write(area.x + 1, area.y, rules.game.title, "class:accent")
    x = canvas.write(x, area.y, f" · {rules.preset.name}" + (f" · deal {deal}" if deal else ""))
    for fact in picture.facts:
        if fact.in_heading:
            x = canvas.write(canvas.write(x, area.y, " · "), area.y, fact.value, "class:strong")
    room = area.right - x - 3
    aside = next((aside for aside in asides if width_of(aside) <= room), clip(asides[-1], room))
    canvas.write(area.right - 1 - width_of(aside), area.y, aside, "class:quiet")


def draw_panel(canvas: Canvas, area: Area, picture: Picture) -> None:
    canvas.write(area.x, area.y, f"First to {picture.rules.target}", "class:quiet")
    canvas.write(area.right - 5, area.y, "Score", "class:quiet")
    for y, side in enumerate(picture.sides, start=area.y + 1):
        canvas.write(area.x, y, _partnership(*side.players, area.width - 3), "class:strong")
        canvas.write(area.right - 2, y, f"{side.score:2}", "class:strong")
    facts = list(_facts(picture))
    if len(facts) + 3 > area.height:
        facts = [fact for fact in facts if fact not in _dealer_and_turn(picture)]  # the felt marks both
    top = area.y + (4 if len(facts) + 4 <= area.height else 3)
    for y, (name, value, style) in zip(range(top, area.bottom), facts, strict=False):
        canvas.write(area.x, y, clip(name, 7), "class:quiet")
        canvas.prose(area.x + 8, y, clip(value, area.width - 7), style)
    top = max(area.y + _LOG_FROM, top + len(facts) + 1)
    if (room := area.bottom - top - 1) >= 3:
        lines = [line for said in picture.log[-room:] for line in wrap(said, area.width)]
        for y, line in enumerate(lines[-room:], start=top):
            canvas.write(area.x, y, line, "class:quiet")


def _partnership(one: str, other: str, width: int) -> str:
    """Both names, with the longer one shortened first."""
    one = _shortened(one, max((width - 3) // 2, width - 3 - width_of(other)))
    return f"{one} & {_shortened(other, width - 3 - width_of(one))}"


def _shortened(name: str, width: int) -> str:
    """A number at the end is kept, since it is all that tells Player 2 from Player 3."""
    if width_of(name) > width and name[-1] in digits:
        return clip(name, width - 1) + name[-1]
    return clip(name, width)


def trump_of(picture: Picture) -> str:
    if picture.trump_hidden:
        return next((f"{card_name(at.hidden)}, hidden" for at in picture.places if at.hidden), "hidden")
    return suit_name(picture.trump) + ("" if picture.trump_settled else "?") if picture.trump else "not yet"


def _facts(picture: Picture) -> Iterator[tuple[str, str, str]]:
    """Each with its style, the most needed first: a small window loses the last."""
    if not picture.deal:
        return
    ours, theirs = picture.sides
    yield picture.tally_name, f"{ours.tally} to {theirs.tally}", ""
    yield "Trump", trump_of(picture), "class:strong"
    yield from _dealer_and_turn(picture)
    for fact in picture.facts:
        if not fact.in_heading:
            yield fact.name, fact.value, ""
    if (last := picture.last_trick) and not last.of_deal:
        yield "Last", card_names(card for _, card in last.plays), ""
        yield "", f"won by {last.won_by}", ""
    if picture.kicks:
        yield "Kicks", card_names(picture.kicks), ""


def _dealer_and_turn(picture: Picture) -> list[tuple[str, str, str]]:
    def name(places: Iterator[Place]) -> str:
        return next(("You" if place.seat == picture.you else place.name for place in places), "–")

    return [
        ("Dealer", name(place for place in picture.places if place.deals), ""),
        ("Turn", name(place for place in picture.places if place.moves), ""),
    ]
