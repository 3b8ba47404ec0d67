"""How a command stops: one message for a person, and an exit code for a script."""

REFUSED = 1  # a cheat, a broken record, an illegal move, a refused code or no such table
USAGE = 2  # wrong usage or an unreadable file
UNFINISHED = 3
NOT_AGREED = 4
INTERRUPTED = 130


class Failure(Exception):
    """The end of a command that did not succeed.

    `seats` are those whose device is provably at fault, if any.
    """

    def __init__(self, message: str, exit_code: int = USAGE, seats: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.exit_code = exit_code
        self.seats = seats


class PersonLeft(Failure):
    """A person chose to leave, and goes back to the front door if they came by it."""

    def __init__(self, message: str) -> None:
        super().__init__(message, INTERRUPTED)
