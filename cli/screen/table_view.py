"""A picture of a match on the screen: the felt, the panel, the notes, and a hand, a curtain or a score."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from cli.games import words_for
from cli.screen.boxes import draw_score
from cli.screen.canvas import Area, Canvas, clip, width_of
from cli.screen.fanfare import draw_fanfare
from cli.screen.felt import draw_felt
from cli.screen.hand import Picker, draw_calls, draw_hand
from cli.screen.layout import TableLayout
from cli.screen.notes import draw_notes
from cli.screen.panel import draw_panel
from cli.screen.writing import Writing
from cli.session.picture import Picture, Stage
from cli.words import screen as words
from cli.words.cards import card_name
from p2p.engine import Trick


@dataclass
class TableView:
    """Draws a match. It holds what only a screen has: the raised card, and talk that is being written."""

    click: Callable[[str], None]  # on a move
    press: Callable[[str], None]  # an alert's key, by a click on it
    picker: Picker | None = None
    talk: Writing | None = None
    looking_back: bool = False  # at the last trick

    def draw(self, canvas: Canvas, area: Area, picture: Picture, covered: bool) -> None:
        """Draw all that is between the heading and the key bar.

        While another box has `covered` the table the score is left out, or the two would run together.
        """
        layout, last = TableLayout.within(area), picture.last_trick if self.looking_back else None
        scoring = picture.stage in (Stage.SCORE, Stage.END) and not last
        if scoring:
            layout = layout.for_score()
            canvas.fill(layout.score, "class:felt")
            if not (covered or picture.fanfare):
                draw_score(canvas, layout.score, picture)
        else:
            draw_felt(canvas, layout.felt, layout.card, _showing(picture, last) if last else picture)
        if not scoring or layout.score == layout.felt:
            draw_panel(canvas, layout.panel, picture)
        draw_notes(canvas, layout.notes, picture, self.press)
        self._draw_prompt(canvas, layout.prompt, picture)
        if picture.stage is Stage.CURTAIN:
            _draw_curtain(canvas, layout.hand, picture.bottom.name)
        elif not scoring:
            self._draw_hand(canvas, layout, picture)
        if picture.fanfare and not (covered or self.talk):
            draw_fanfare(canvas, layout.banner, picture.fanfare, partial(self.press, "enter"))

    def _draw_hand(self, canvas: Canvas, layout: TableLayout, picture: Picture) -> None:
        picker, advised = self.picker, picture.advice.move if picture.advice else None
        draw_hand(canvas, layout.hand, picture.bottom.hand or (), layout.card, picker, advised, self.click)
        if picker and not self.talk:
            # The row above the cards is free for calls only when no card can be raised into it.
            draw_calls(
                canvas, layout.prompt if picker.turn.by_card else layout.hand, picker, advised, self.click
            )

    def _draw_prompt(self, canvas: Canvas, line: Area, picture: Picture) -> None:
        """Draw the line above the hand: talk being written, the turn's question, or what is awaited."""
        if self.talk:
            x = canvas.write(line.x, line.y, f"{words.SAY_TO_ALL} ", "class:talk")
            self.talk.draw(canvas, x, line.y, line.right - x)
        elif self.picker and not self.looking_back:
            whose = picture.bottom.name if picture.private else words.YOUR_TURN
            x = canvas.write(line.x, line.y, f" {clip(whose, 12)} ", "class:alert") + 1
            end = canvas.prose(x, line.y, clip(_prompt(self.picker), line.right - x), "class:strong") + 1
            if advised := self.picker.default(picture.advice):
                offer = words.ENTER_PLAYS.format(move=words_for(picture.rules).move_name(advised))
                if end + width_of(offer) <= line.right:  # the key bar says it in any case
                    canvas.prose(end, line.y, offer, "class:coach")
        else:
            status = words.last_trick(picture.last_trick_of) if self.looking_back else picture.status
            canvas.prose(line.x, line.y, clip(status, line.width), "class:quiet")


def _showing(picture: Picture, trick: Trick) -> Picture:
    """The picture with an earlier trick on the felt."""
    cards, winner = dict(trick.plays), trick.winner
    places = (replace(at, card=cards[at.seat], takes=at.seat == winner, moves=False) for at in picture.places)
    return replace(picture, places=tuple(places))


def _prompt(picker: Picker) -> str:
    """The turn's question, or what Enter will do once a move is chosen."""
    turn, chosen = picker.turn, picker.chosen
    if chosen and chosen in turn.cards:
        return words.plays(card_name(chosen), turn.led and card_name(turn.led))
    if call := next((call for call in turn.calls if call.move == chosen), None):
        return words.CHOOSES.format(call=call.label)
    return f"{turn.question}  {picker.typed.upper()}_" if picker.typed and not chosen else turn.question


def _draw_curtain(canvas: Canvas, area: Area, name: str) -> None:
    curtain = area.centred(60, area.height - 1)
    middle, y = curtain.middle, curtain.y + curtain.height // 2
    canvas.frame(curtain, "class:back")
    canvas.centre(middle, y - 1, words.PASS_THE_KEYBOARD.format(name=clip(name, 30)), "class:back bold")
    canvas.centre(middle, y + 1, words.WHEN_ALONE, "class:back")
