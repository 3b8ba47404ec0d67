"""`--plain`: line by line, for screen readers, dumb terminals and pipes. This module is a `FrontEnd`."""

from cli.plain.menus import choose
from cli.plain.replay import step_through
from cli.plain.table import play

__all__ = ["choose", "play", "step_through"]
