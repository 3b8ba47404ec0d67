"""What counts, when the records of one match differ. `verify`, the tally and the standings all ask here.

Nobody can prove that a dropped player had gone, so anyone can cut a record short and play another ending.
These rules leave such an ending no way to undo a score that its signers had already signed:

1. An ending needs half the match's devices behind it. A founder's proved cheat needs nobody: its team loses.
2. An ending is void if any record shows that its table left it behind, by agreeing later scores elsewhere.
3. Of two endings, an agreed one counts; else a proved cheat's loss; else the one whose signers did not also
   play in the other's game; else the one that more devices signed.
4. What is still undecided is disputed, and counts for nobody.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from p2p.table.outcome import Outcome, Score
from p2p.table.spans import DECISIVE, Chain, Parting, overtakes, votes_of


@dataclass(frozen=True)
class Ruling:
    """The ending of one match that counts, if one does. `rivals` are those that leave it disputed."""

    counted: Outcome | None
    rivals: tuple[Outcome, ...] = ()
    agreed_score: Score | None = None  # the last that all signed, in any record

    @property
    def disputed(self) -> bool:
        return bool(self.rivals)


def rule(outcomes: Iterable[Outcome]) -> Ruling:
    """Judge all that is known of one match. A side game or a damaged record is no evidence."""
    sound = [outcome for outcome in outcomes if outcome.status in ("finished", "unfinished", "cheat")]
    agreed_score = max((each.agreed_score for each in sound if each.agreed_score), key=sum, default=None)
    best = strongest([ending for ending in sound if ending.stands and not is_void(ending, sound)])
    if len({ending.winner for ending in best}) > 1:
        return Ruling(None, tuple(best), agreed_score)
    # Level endings with one winner leave only the points in doubt, and a loser must not gain by that.
    return Ruling(max(best, key=_plainest, default=None), (), agreed_score)


def strongest(endings: Sequence[Outcome]) -> list[Outcome]:
    """Those that no other outweighs; all of them, if they outweigh each other in a circle."""
    return [one for one in endings if not any(outweighs(other, one) for other in endings)] or list(endings)


def is_void(ending: Outcome, evidence: Iterable[Outcome]) -> bool:
    """Whether any record shows that the ending's table left it behind (rule 2)."""
    return not ending.convicts_founder and any(_voids(other.tables, ending) for other in evidence)


def outweighs(one: Outcome, other: Outcome) -> bool:
    """Whether `one` is preferred to `other` (rule 3)."""
    return _weight(one, other) > _weight(other, one)


def _voids(chain: Chain, ending: Outcome) -> bool:
    """Whether this chain makes the ending void.

    One Agree may have been kept back from honest devices, so it tells only against those who forked.
    """
    if not overtakes(chain, ending.tables):
        return False
    parting = Parting.of(chain, ending.tables)
    forkers = [set(span.signers) for span in ending.tables[parting.shared :]][:1]
    signers = set(ending.signers).intersection(ending.tables[parting.shared - 1].members)
    return DECISIVE in parting.agreement(chain) or forkers == [signers]


def _weight(ending: Outcome, rival: Outcome) -> tuple[bool, bool, bool, int]:
    """The tests of rule 3, in order, as a sort key."""
    parting = Parting.of(ending.tables, rival.tables)
    return (
        ending.agreed,
        ending.convicts_founder and ending.winner != rival.winner,
        parting.players(rival.tables).isdisjoint(ending.signers),
        votes_of(ending.signers, ending.tables[parting.shared - 1].votes),
    )


def _plainest(ending: Outcome) -> tuple[bool, int, Score, bytes]:
    """A sort key that prefers a finished match, and then the widest margin."""
    return (
        ending.status == "finished",
        abs(ending.score[0] - ending.score[1]),
        ending.score,
        ending.tables[-1].id,
    )
