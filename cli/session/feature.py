"""The one way to add an alert, a question, an action or a fact to every front end."""

from collections.abc import Callable

from cli.session.picture import News, Picture, Stage
from p2p.device.events import Event
from p2p.engine import View


class NotNow(Exception):
    """An action cannot be taken. The message says why, and is shown as a refusal."""


class Feature:
    """One concern of a session, such as the coach or a vote. It hears events, and adds to each picture."""

    # Shows news to this audience now. The session sets it.
    tell: Callable[[News], None] = staticmethod(lambda news: None)

    @property
    def links(self) -> dict[int, str]:
        """The address by which a phone plays each seat, for a script, which is shown no picture."""
        return {}

    def hear(self, event: Event) -> None:
        """Called with each event: one of the table as it is shown, and talk and the device's own at once."""

    def turn_changed(self, event: Event) -> None:
        """Called when the device begins or ends a turn, however far behind the picture may be."""

    def takes_over(self, view: View) -> bool:
        """True if this feature will take the turn that has come, so that its player is not asked."""
        return False

    def enter(self, stage: Stage, view: View | None) -> None:
        """Called when a stage begins on show, with the turn in hand if there is one."""

    def played(self, view: View, move: str) -> None:
        """Called when a person has made this move."""

    def pass_on(self, talk: str) -> bool:
        """True if this feature has sent what someone with no seat says. Raises `NotNow`."""
        return False

    def add_to(self, picture: Picture) -> Picture:
        """The picture with whatever this feature has to show or offer."""
        return picture

    def stop(self) -> None:
        """Called when the session is over."""
