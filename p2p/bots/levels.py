"""The bots on offer, and their names as people type them."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from random import Random

from p2p.bots.bot import Bot
from p2p.bots.outside import OutsideBot, split_command
from p2p.bots.search import NORMAL, STRONG, rule_of_thumb, search
from p2p.engine import View
from p2p.i18n import _, listed

_EXEC = "exec:"

_WAYS: dict[str, Callable[[View, Random], str]] = {
    "random": lambda view, rng: rng.choice(sorted(view.legal)),
    "easy": lambda view, rng: rule_of_thumb(view),
    "normal": lambda view, rng: search(view, NORMAL, rng).move,
    "strong": lambda view, rng: search(view, STRONG, rng).move,
}
LEVELS = tuple(_WAYS)


class UnknownBot(ValueError):
    """No such bot. The message offers the nearest valid choice."""


@dataclass(frozen=True)
class Level:
    """A built-in bot. It remembers nothing, so its move depends on the seed and the view alone."""

    name: str
    seed: int

    def choose(self, view: View) -> str:
        if len(view.legal) == 1:
            return view.legal[0]
        return _WAYS[self.name](view, Random(f"{self.seed} {sorted(view.hand)} {view.state.moves}"))

    def close(self) -> None:
        """Do nothing: there is nothing to let go of, and a search ends by itself within a second."""


def parse_bot(spec: str) -> str:
    """Give a bot's name its one spelling, without starting anything."""
    typed = spec.strip()
    if typed.lower() in LEVELS:
        return typed.lower()
    if not typed.lower().startswith(_EXEC):
        (nearest,) = get_close_matches(typed.lower()[:40], LEVELS, n=1, cutoff=0)
        text = _("There is no bot {typed}. Did you mean {nearest}? The bots are {bots}.")
        bots = listed([*LEVELS, "exec:COMMAND"])
        raise UnknownBot(text.format(typed=repr(typed[:40]), nearest=nearest, bots=bots))
    command = typed[len(_EXEC) :].strip()
    try:
        words = split_command(command)
    except ValueError as error:
        text = _("The command after exec: cannot be read: {reason}.")
        raise UnknownBot(text.format(reason=str(error).lower())) from None
    if not words:
        raise UnknownBot(_('exec: needs a command after it, like "exec:python my_bot.py".'))
    return _EXEC + command


def make_bot(spec: str, seed: int | None = None) -> Bot:
    """A bot for one seat. An `exec:` bot starts now, and raises `BotFailed` if it cannot."""
    name = parse_bot(spec)
    if name.startswith(_EXEC):
        return OutsideBot(name.removeprefix(_EXEC))
    return Level(name, secrets.randbits(64) if seed is None else seed)
