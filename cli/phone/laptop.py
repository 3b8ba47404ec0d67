"""How the program that serves the phones is being run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Laptop:
    prints_cards: bool = False  # under `--json`
    attended: bool = True  # a person at it can see that a phone is missing, and say what is to be done
    drop_after: float | None = None
