"""The full screen: cards, a felt and menus, driven by keys and the mouse. This module is a `FrontEnd`."""

from cli.screen.menus import choose
from cli.screen.replay import step_through
from cli.screen.table import play

__all__ = ["choose", "play", "step_through"]
