"""What every bot offers to whoever seats it."""

from typing import Protocol

from p2p.engine import View


class BotFailed(Exception):
    """A bot in another process could not start, died, took too long or gave no legal move."""


class Bot(Protocol):
    """A player that chooses a move from one seat's view."""

    def choose(self, view: View) -> str:
        """One of `view.legal`. This blocks, so a program with a screen calls it from a worker thread."""

    def close(self) -> None:
        """Let the bot go. Any thread may call this, even while `choose` is blocked."""
