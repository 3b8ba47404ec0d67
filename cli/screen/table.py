"""The table: turns keys and clicks into what the player meant. `cli.screen.table_view` draws it."""

import sys
from collections.abc import Hashable, Sequence

from cli.games import describe
from cli.screen.app import show
from cli.screen.boxes import ConfirmationBox, TextBox, spaced
from cli.screen.canvas import Area, Canvas
from cli.screen.hand import Picker
from cli.screen.menus import OptionsBox
from cli.screen.page import Page
from cli.screen.panel import draw_heading
from cli.screen.phone_box import PhoneBox
from cli.screen.table_view import TableView
from cli.screen.writing import Writing
from cli.session.feature import Feature
from cli.session.lesson import Lesson
from cli.session.picture import Action, Picture, Stage
from cli.session.playback import Audience
from cli.session.session import Session
from cli.settings import Settings
from cli.words import screen as words
from cli.words.glyphs import Glyphs
from cli.words.screen import Keys
from cli.words.table import CHECK_IT
from p2p.device.match import Match
from p2p.text import MAX_TALK

_ARROWS = {"left": -1, "s-tab": -1, "up": -1, "right": 1, "tab": 1, "down": 1}
_LOOKING = "?olvmp"  # keys that only open something


async def play(match: Match, settings: Settings, features: Sequence[Feature] = ()) -> bool:
    """Show a match on the full screen. True if the player goes on from it."""
    session = Session(match, settings, Audience(match.humans, paced=True, attended=True), features)
    goes_on = await show(TablePage(session), session.run())
    if (ending := session.picture.ending) and match.record and not goes_on:
        # This stays in the terminal once the table has gone from it.
        print(*map(Glyphs(sys.stdout.encoding).line, [*ending.in_full, CHECK_IT]), sep="\n", flush=True)
    return goes_on


class TablePage(Page):
    """A match on the full screen."""

    def __init__(self, session: Session) -> None:
        self.settings, self._session = session.settings, session
        self._picture, session.on_picture = session.picture, self._follow
        self._view = TableView(self._click, self._press_action)
        if any(link.awaited for link in self._picture.links):
            self.overlay = PhoneBox(session)

    def _follow(self, picture: Picture) -> None:
        """Take the session's new picture: open or close what it calls for, and redraw."""
        before, self._picture, view = self._picture, picture, self._view
        if (picture.turn and picture.turn.id) != (before.turn and before.turn.id):
            view.picker = Picker(picture.turn) if picture.turn else None
        if picture.stage is not before.stage:
            view.looking_back = False
        if isinstance(self.overlay, PhoneBox) and not self.overlay.links:
            self.overlay = None
        if (asked := picture.confirming) != before.confirming:
            self.overlay = ConfirmationBox(asked, picture.actions, self._session.do) if asked else None
        if (reading := picture.news.reading) and not asked:
            self.overlay = TextBox(reading.title, lambda: reading.lines)
        if picture.news.bell:
            self.ring_bell()
        self.urgent = picture.alerts[0].text if picture.alerts else ""
        self.redraw()

    def draw(self, canvas: Canvas, area: Area) -> None:
        match = self._session.match
        unrecorded = words.LESSON if isinstance(match, Lesson) else words.OPEN_DEAL
        asides = words.seals(match, self._picture.seals) if match.record else [unrecorded]
        draw_heading(canvas, area, self._picture, *asides)
        self._view.draw(canvas, area, self._picture, covered=self.top is not self)

    def keys(self) -> Keys:
        picture = self._picture
        if picture.fanfare and not self._view.talk:
            return words.FANFARE_KEY
        if self._view.talk or self._view.looking_back:
            return words.TALKING_KEYS if self._view.talk else words.BACK_KEY
        *actions, way_out = [(action.key, action.label) for action in picture.actions if action.listed]
        usable = {"l": picture.last_trick, "m": picture.can_talk, "p": picture.links, "?": True}
        looking = {key: label for key, label in words.LOOKING_KEYS.items() if usable[key]}
        picking = words.PICKING_KEYS if picture.turn else {}
        if self._view.picker and self._view.picker.default(picture.advice):
            picking = picking | words.ADVISED_KEY
        if picture.can_talk and not self._session.audience.seats:  # or the room's own keys would crowd it out
            picking = {"m": looking["m"]}
        reactions = words.REACTION_KEYS if picture.can_talk else {}
        return picking | dict(actions) | looking | dict([way_out]) | words.OPTIONS_KEY | reactions

    @property
    def asking(self) -> Hashable:
        return self._view.talk or (self._picture.asking, self._view.looking_back)

    @property
    def takes_text(self) -> bool:
        return self._view.talk is not None

    def guards(self, key: str) -> bool:
        if self._view.talk:
            return key == "enter"
        if self._view.looking_back or self._picture.fanfare:
            return self._view.looking_back
        action = self._action_for(key)
        return action.guarded if action else key not in _LOOKING

    def interrupt(self) -> None:
        self._session.interrupt()

    def paste(self, text: str) -> None:
        if self._view.talk:
            self._view.talk.paste(text)

    def press(self, key: str) -> None:
        view = self._view
        if view.talk:
            self._write(view.talk, key)
        elif view.looking_back:
            view.looking_back = False
        elif self._picture.fanfare:
            self._press_action("enter")
        elif not (view.picker and self._pick(view.picker, key)):
            self._press_action(key)

    def _write(self, talk: Writing, key: str) -> None:
        """Give a key to the talk that is being written. Enter sends it, and Esc gives it up."""
        talk.press(key)
        if key == "enter" and talk.text.strip():
            self._session.say(talk.text)
            if self._picture.refusal:
                return  # what was written stays, to be sent again
        if key in ("enter", "escape"):
            self._view.talk = None

    def _pick(self, picker: Picker, key: str) -> bool:
        """Use a key to choose or play a move. False if it has nothing to do with that."""
        if key == "enter":
            self._play(picker)
            return True
        if key in _ARROWS:
            picker.step(_ARROWS[key], self._picture.advice.move if self._picture.advice else None)
        elif key == "backspace" or (key == "escape" and picker.typed):
            picker.choose(None)
        elif len(key) > 1 or not picker.type(key):
            return False
        self._session.weigh(picker.chosen)
        return True

    def _play(self, picker: Picker) -> None:
        """Play the chosen move, or else the coach's.

        A refused move is put back, since Enter would only be refused again.
        """
        if advised := picker.default(self._picture.advice):
            picker.choose(advised)
        if not picker.chosen:
            if not self._picture.thinking:  # or the coach's move is about to appear
                self._session.refuse(words.CHOOSE_FIRST)
            return
        self._session.play(picker.chosen)
        if (turn := self._picture.turn) and turn.warned_of != picker.chosen:
            picker.choose(None)

    def _click(self, clicked: str) -> None:
        """Raise a clicked card, or play it if it is raised. So a click to focus the window is harmless."""
        if picker := self._view.picker:
            move = picker.meant_by(clicked)
            if picker.chosen == move:
                self._play(picker)
            else:
                picker.choose(move)
                self._session.weigh(move)

    def _action_for(self, key: str) -> Action | None:
        """The session's action that has this key now, if any."""
        key = "escape" if key == "q" and self._picture.stage is Stage.END else key.lower()
        return next((action for action in self._picture.on_offer if action.key == key), None)

    def _press_action(self, key: str) -> None:
        """Do the session's action for a key, or else open what the screen has for it."""
        if action := self._action_for(key):
            self._session.do(action)
            return
        match key.lower():
            case "?":
                self.overlay = TextBox(words.HELP, self._help)
            case "o":
                self.overlay = OptionsBox(self.settings, self._session.take_up_settings)
            case "l":
                self._view.looking_back = self._picture.last_trick is not None
            case "v":
                self.overlay = TextBox(words.SO_FAR, lambda: self._picture.log, from_end=True)
            case "m" if self._picture.can_talk:
                self._view.talk = Writing(MAX_TALK)
            case "p" if self._picture.links:
                self.overlay = PhoneBox(self._session)

    def _help(self) -> list[str]:
        match = self._session.match
        lines = [*words.KEYS.splitlines(), "", *spaced(describe(match.rules))]
        return [*lines, "", *words.about_the_record(match)] if match.record else lines
