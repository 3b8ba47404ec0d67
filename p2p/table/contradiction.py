"""Whether two records of one table tell different stories, and on whose word."""

from dataclasses import dataclass

from p2p.table.log import Log
from p2p.table.parting import Game, Parting
from p2p.table.verify import Report

Seats = tuple[int, ...]


@dataclass(frozen=True)
class Contradiction:
    names: tuple[str, ...]
    step: int  # where the logs part
    deal: int
    score: tuple[int, int]  # on which they still agree
    signers: tuple[Seats, Seats]  # who signed each from there
    two_faced: Seats  # whoever signed two different entries for that step, which proves a cheat


def contradiction(one: Report, other: Report) -> Contradiction | None:
    """A side game claims no result. Nor does a record that only waited while the rest went on."""
    first, second = one.log, other.log
    if not first or not second or first.charter != second.charter:
        return None
    parting = Parting.between(first, second)
    ours, theirs = first.slots[parting.step], second.slots[parting.step]
    two_faced = [author for author, signed in theirs.entries.items() if first.contradicts(signed)]
    games = [game for game in (parting.mine, parting.theirs) if game]
    rivals = len(games) == 2 or any(game.turncoats for game in games)
    if not two_faced and (not rivals or one.side_game or other.side_game):
        return None
    signers = _signers(first, parting.step, parting.mine), _signers(second, parting.step, parting.theirs)
    names, cheats = first.charter.names, first.charter.seats_of(*two_faced)
    return Contradiction(names, parting.step, ours.deal, ours.score, signers, cheats)


def _signers(log: Log, step: int, game: Game | None) -> Seats:
    if game and game.drop.step == step:
        return log.charter.seats_of(*log.signers(game.drop))
    authors = {author for slot in log.slots[step:] for author in slot.entries}
    return log.charter.seats_of(*authors, *(log.signers(game.drop) if game else ()))
