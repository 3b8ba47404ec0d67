"""A picture of a match on the screen: the felt, the panel, the notes, and a hand, a curtain or a score."""

from collections.abc import Callable
from dataclasses import replace

from cli.screen.canvas import Area, Canvas, clip
from cli.screen.felt import Felt
from cli.screen.hand import Picker, draw_calls, draw_hand
from cli.screen.layout import TableLayout
from cli.screen.notes import draw_alert, draw_notes
from cli.screen.panel import draw_heading, draw_panel
from cli.screen.sheets import draw_score
from cli.screen.writing import Writing
from cli.session.lesson import Lesson
from cli.session.picture import LastTrick, Picture, Stage
from cli.words import screen as words
from cli.words.cards import card_name
from cli.words.table import LESSON, OPEN_DEAL
from p2p.device.match import Match


class TableView:
    """It holds what only a screen has: the raised card, and talk that is still being written.

    `click` is told of a click on a move, and `press` of one on an alert's key.
    """

    def __init__(self, match: Match, click: Callable[[str], None], press: Callable[[str], None]) -> None:
        self._match, self._click, self._press = match, click, press
        self.picker: Picker | None = None
        self.talk: Writing | None = None
        self.looking_back = False
        self.reminder = ""

    def draw(self, canvas: Canvas, area: Area, picture: Picture, covered: bool) -> None:
        """While another box has `covered` the table the score is left out, or the two would run together."""
        layout, last = TableLayout.within(area), picture.last_trick if self.looking_back else None
        draw_heading(canvas, area, picture, *self._seals(picture))
        scoring = picture.stage in (Stage.SCORE, Stage.END) and not last
        if scoring:
            layout = layout.for_score()
            canvas.fill(layout.score, "class:felt")
            if not covered:
                draw_score(canvas, layout.score, picture)
        else:
            Felt(_showing(picture, last) if last else picture).draw(canvas, layout.felt, layout.card)
        if not scoring or layout.score == layout.felt:
            draw_panel(canvas, layout.panel, picture)
        self._draw_words(canvas, layout, picture, last)
        if picture.stage is Stage.CURTAIN:
            _draw_curtain(canvas, layout.hand, picture.bottom.name)
        elif not scoring:
            self._draw_hand(canvas, layout, picture)

    def _seals(self, picture: Picture) -> list[str]:
        """In full, and then in short. A seal that was cut off could not be compared with anyone's."""
        match = self._match
        if match.record is None:
            return [LESSON if isinstance(match, Lesson) else OPEN_DEAL]
        table = f"table {match.fingerprint}" if match.networked else ""
        if not picture.seals:
            return [table]
        sealed = " ".join([words.SEALED, *(seal[:4] for seal in picture.seals)])
        return [" · ".join(filter(None, (table, seal))) for seal in (sealed, words.SEALED, "")]

    def _draw_hand(self, canvas: Canvas, layout: TableLayout, picture: Picture) -> None:
        picker, advised = self.picker, picture.advice.move if picture.advice else None
        draw_hand(canvas, layout.hand, picture.bottom.hand or (), layout.card, picker, advised, self._click)
        if picker and not self.talk:
            # The row above the cards is free for calls only when no card can be raised into it.
            draw_calls(
                canvas, layout.prompt if picker.turn.by_card else layout.hand, picker, advised, self._click
            )

    def _draw_words(
        self, canvas: Canvas, layout: TableLayout, picture: Picture, last: LastTrick | None
    ) -> None:
        notes, line = layout.notes, layout.prompt
        if picture.alerts:
            notes = draw_alert(canvas, notes, picture.alerts[0], self._press)
        draw_notes(canvas, notes, replace(picture, refusal=self.reminder or picture.refusal))
        if self.talk:
            x = canvas.write(line.x, line.y, words.SAY_TO_ALL, "class:talk")
            self.talk.draw(canvas, x, line.y, line.right - x)
        elif self.picker and not last:
            whose = picture.bottom.name if picture.private else words.YOUR_TURN
            x = canvas.write(line.x, line.y, f" {clip(whose, 12)} ", "class:alert") + 1
            canvas.prose(x, line.y, clip(_prompt(self.picker), line.right - x), "class:strong")
        else:
            status = words.last_trick(last.of_deal) if last else picture.status
            canvas.prose(line.x, line.y, clip(status, line.width), "class:quiet")


def _showing(picture: Picture, trick: LastTrick) -> Picture:
    cards = dict(trick.plays)
    places = (
        replace(at, card=cards[at.seat], takes=at.seat == trick.winner, moves=False) for at in picture.places
    )
    return replace(picture, places=tuple(places))


def _prompt(picker: Picker) -> str:
    turn, chosen = picker.turn, picker.chosen
    if chosen and chosen in turn.cards:
        return words.plays(card_name(chosen), turn.led and card_name(turn.led))
    if call := next((call for call in turn.calls if call.move == chosen), None):
        return words.chooses(call.label)
    return f"{turn.question}  {picker.typed.upper()}_" if picker.typed and not chosen else turn.question


def _draw_curtain(canvas: Canvas, area: Area, name: str) -> None:
    curtain = area.centred(60, area.height - 1)
    middle, y = curtain.middle, curtain.y + curtain.height // 2
    canvas.frame(curtain, "class:back")
    canvas.centre(middle, y - 1, words.pass_the_keyboard(clip(name, 30)), "class:back bold")
    canvas.centre(middle, y + 1, words.WHEN_ALONE, "class:back")
