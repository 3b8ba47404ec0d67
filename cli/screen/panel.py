"""The heading and the panel: the facts that are always in view, and under them what has been said."""

from collections.abc import Iterator
from string import digits

from cli.games import words_for
from cli.screen.canvas import Area, Canvas, clip, width_of, wrap
from cli.session.picture import Picture
from cli.words import screen as words
from cli.words.cards import card_names

_LOG_FROM = 14  # rows down the panel, so that the log keeps its place as facts come and go


def draw_heading(canvas: Canvas, area: Area, picture: Picture, *asides: str) -> None:
    """Draw the top line: the game and the deal, and on the right the first of `asides` that fits."""
    rules, deal = picture.rules, picture.deal
    x = canvas.write(area.x + 1, area.y, rules.preset.title, "class:accent")
    x = canvas.write(x, area.y, f" · {words.OF_DEAL.format(deal=deal)}" if deal else "")
    for fact in picture.facts:
        if fact.in_heading:
            x = canvas.write(canvas.write(x, area.y, " · "), area.y, fact.value, "class:strong")
    room = area.right - x - 3
    aside = next((aside for aside in asides if width_of(aside) <= room), clip(asides[-1], room))
    canvas.write(area.right - 1 - width_of(aside), area.y, aside, "class:quiet")


def draw_panel(canvas: Canvas, area: Area, picture: Picture) -> None:
    """Draw the score, the facts of the deal, and as much of the log as there is room for."""
    canvas.write(area.x, area.y, words.FIRST_TO.format(target=picture.rules.target), "class:quiet")
    canvas.write(area.right - len(words.SCORE), area.y, words.SCORE, "class:quiet")
    for y, team in enumerate(picture.voice.ours_first((0, 1)), start=area.y + 1):
        canvas.write(area.x, y, _partnership(picture.voice.pair(team), area.width - 3), "class:strong")
        canvas.write(area.right - 2, y, f"{picture.score[team]:2}", "class:strong")
    facts = list(_facts(picture, in_full=True))
    if len(facts) + 3 > area.height:
        facts = list(_facts(picture, in_full=False))
    top = area.y + (4 if len(facts) + 4 <= area.height else 3)
    for y, (name, value, style) in zip(range(top, area.bottom), facts, strict=False):
        canvas.write(area.x, y, clip(name, 7), "class:quiet")
        canvas.prose(area.x + 8, y, clip(value, area.width - 7), style)
    top = max(area.y + _LOG_FROM, top + len(facts) + 1)
    if (room := area.bottom - top - 1) >= 3:
        lines = [line for said in picture.log[-room:] for line in wrap(said, area.width)]
        for y, line in enumerate(lines[-room:], start=top):
            canvas.write(area.x, y, line, "class:quiet")


def _partnership(names: list[str], width: int) -> str:
    """Both names, with the longer one shortened first."""
    one, other = names
    one = _shortened(one, max((width - 3) // 2, width - 3 - width_of(other)))
    return f"{one} & {_shortened(other, width - 3 - width_of(one))}"


def _shortened(name: str, width: int) -> str:
    """A name clipped to `width`.

    A number at the end is kept, since it is all that tells Player 2 from Player 3.
    """
    if width_of(name) > width and name[-1] in digits:
        return clip(name, width - 1) + name[-1]
    return clip(name, width)


def trump_of(picture: Picture) -> str:
    """What the panel says of the trump, which may be hidden or not yet settled."""
    if picture.trump_hidden:
        return words.hidden_trump(next((place.hidden for place in picture.places if place.hidden), None))
    return words.trump(picture.trump, picture.trump_settled)


def _facts(picture: Picture, in_full: bool) -> Iterator[tuple[str, str, str]]:
    """The panel's rows as name, value and style. A small window loses the last, which are least needed."""
    if not picture.deal:
        return
    voice, (ours, theirs) = picture.voice, picture.voice.ours_first(picture.tally)
    yield words_for(picture.rules).tally_name, words.TALLY.format(ours=ours, theirs=theirs), ""
    yield words.TRUMP, trump_of(picture), "class:card bold" if picture.trump else "class:strong"
    if in_full:  # the felt marks both
        yield words.DEALER, next((voice.subject(at.seat) for at in picture.places if at.deals), "–"), ""
        yield words.TURN, next((voice.subject(at.seat) for at in picture.places if at.moves), "–"), ""
    yield from ((fact.name, fact.value, "") for fact in picture.facts if not fact.in_heading)
    if (last := picture.last_trick) and last.winner is not None and not picture.last_trick_of:
        yield words.LAST, card_names(last.cards), ""
        yield "", words.WON_BY.format(who=voice.who(last.winner)), ""
    if picture.kicks:
        yield words.KICKS, card_names(picture.kicks), ""
