"""The order of a match. Each `yield` is a step of the log, and gets back its checked entries."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from p2p.engine import State
from p2p.engine.cards import SEATS, partner, seat_after
from p2p.engine.open_deal import cut_for_dealer
from p2p.table import events
from p2p.table.charter import Charter
from p2p.table.deal import Deal
from p2p.table.dealing import Dealing
from p2p.table.roll_call import RollCall
from p2p.table.steps import Agree, Commit, Reveal, Steps

STACKED = "shuffled in another order than its seed's"

T = TypeVar("T")


class Cheat(Exception):
    """A device's own signature proves that it broke the protocol."""

    def __init__(self, device: int, what: str) -> None:
        super().__init__(what)
        self.device = device
        self.what = what


class Interrupted(Exception):
    """Thrown into the script, at whatever step it has reached, when devices are dropped."""

    def __init__(self, forfeits: int | None) -> None:
        self.forfeits = forfeits  # the team, or None for a redeal


class SetAside(Exception):
    """Thrown into the script when the deal in play is given up as practice."""


class Script:
    def __init__(
        self, charter: Charter, head: Callable[[], bytes], tell: Callable[[events.TableEvent], None]
    ):
        self.charter = charter
        self.away: dict[int, bytes] = {}  # each dropped device, with the head just after its drop
        self.number = 0  # of the deal under way or about to be
        self.deals: list[Deal] = []  # every deal that was committed to, after any tries at the cut
        self.score = charter.opening.score
        self.score_signed_by_all: tuple[int, int] | None = None
        self.winner: int | None = None
        self.voided: set[int] = set()  # the devices that say that they have voided a game
        self._ever_dropped = False
        self._spoiled_cuts: list[int] = []  # the team that owes a deal for each
        self._head = head
        self._tell = tell

    @property
    def active(self) -> tuple[int, ...]:
        return tuple(device for device in self.charter.devices if device not in self.away)

    @property
    def standing(self) -> tuple[int, int]:
        """The score as players see it: with any points already won in the deal under way."""
        return self.deals[-1].state.score if self.deals and self.deals[-1].number else self.score

    def runner(self, seat: int) -> int:
        """The seat's own device, else its partner's, else the nearest that remains."""
        nearest = (seat, partner(seat), seat_after(seat), seat_after(seat, 3))
        return next(d for s in nearest if (d := self.charter.text.seats[s].device) not in self.away)

    @property
    def signed_by_all(self) -> bool:
        """Whether every device stands behind the log. In version 1 a return is no consent to a drop."""
        return not self.away if self.charter.version > 1 else not self._ever_dropped

    @property
    def may_set_aside(self) -> bool:
        """Whether the deal can be given up as practice now. Its seeds are opened only after that."""
        in_play = any(deal.begun and not deal.state.over for deal in self.deals[-1:])
        return in_play and self.charter.allows_practice

    def absent_team(self, absent: tuple[int, ...]) -> int | None:
        """The team that would forfeit if these devices were dropped; None if that is both."""
        teams: set[int] = set()
        for device in absent:
            teams |= self.charter.teams_of(device, (seat for seat in SEATS if self.runner(seat) == device))
        return teams.pop() if len(teams) == 1 else None

    def drop(self, absent: tuple[int, ...], head: bytes) -> None:
        self.away |= dict.fromkeys(absent, head)
        self._ever_dropped = True

    def match(self) -> Steps[None]:
        yield from self._until_done(self._agree)  # on the first head, which is the charter's hash
        dealer = yield from self._until_done(self._cut)
        state = yield from self._deal(self.charter.rules.start(dealer, self.score, self.charter.opening.run))
        while state.winner is None:
            state = yield from self._deal(state.next_deal())
        self.winner = state.winner
        self._tell(events.MatchOver(self.winner, self.score))

    def _cut(self) -> Steps[int]:
        """The cut hides nothing, so it is plain commit-reveal."""
        cut = yield from self._commit(self.charter.rules.start(dealer=0))
        yield from self._agree()
        try:
            yield from self._reveal(cut)
        except Interrupted as drop:
            # Whoever keeps the last seed back knows the cut. A second one must cost what leaving a deal does.
            if self.charter.version > 1 and drop.forfeits is not None:
                self._spoiled_cuts.append(drop.forfeits)
            raise
        assert cut.deck
        dealer, rounds = cut_for_dealer(cut.deck)
        self._tell(events.Cut(dealer, tuple(rounds)))
        return dealer

    def _deal(self, state: State) -> Steps[State]:
        self.number += 1
        yield from self._until_done(self._roll_call)
        deal = yield from self._until_done(lambda: self._commit(state))
        self._tell(events.Committed(deal.number, state, tuple(deal.commitments.values())))
        if self._spoiled_cuts:
            self._settle(deal, state.forfeit(self._spoiled_cuts.pop(0)), "forfeit")
        else:
            yield from self._play(deal)
        deal.decks.clear()
        return deal.state

    def _play(self, deal: Deal) -> Steps[None]:
        try:
            yield from Dealing(self.charter, deal, self._agree, self._tell).steps()
        except Interrupted as drop:
            # Without the absent device's key share the hand cannot be opened, so it is abandoned.
            if deal.begun and drop.forfeits is not None:
                self._settle(deal, deal.state.forfeit(drop.forfeits), "forfeit")
            else:
                self._settle(deal, deal.state.thrown_in(), "redeal")
            return
        except SetAside:
            unscored = replace(deal.state, score=deal.start.score, awards=())
            self._settle(deal, unscored.thrown_in(), "practice")
        else:
            self.score = deal.state.score
            yield from self._until_done(self._agree)
            self._settle(deal, deal.state, "played")
        yield from self._reveal_despite_drops(deal)
        self._tell(events.Verified(deal.number, deal.deck))

    def _roll_call(self) -> Steps[None]:
        # Not before the first deal, or a device could leave to undo a cut that it had seen, and lose nothing.
        if self.away and self.number > 1:
            heard = yield RollCall(self.active, self.charter, dict(self.away))
            back = {request.open(self.charter).author for requests in heard.values() for request in requests}
            if back:
                self.away = {device: head for device, head in self.away.items() if device not in back}
                self._tell(events.Returned(self.number, self.charter.seats_of(*back)))

    def _commit(self, state: State) -> Steps[Deal]:
        deal = Deal(self.number, self._head(), self.active, tuple(map(self.runner, SEATS)), state)
        for device, body in (yield Commit(deal.devices, self.charter.id, deal)).items():
            deal.commitments[device], deal.X[device] = body.commitment, body.X
        self.deals.append(deal)
        return deal

    def _agree(self) -> Steps[None]:
        """Comes before every share and seed, so that nobody can collect them for two different logs."""
        said = yield Agree(self.active, self.voided if self.charter.version > 1 else None)
        self.voided |= {device for device, games in said.items() if games}
        if self.signed_by_all:
            self.score_signed_by_all = self.score

    def _settle(self, deal: Deal, state: State, how: events.How) -> None:
        deal.state, deal.how, self.score = state, how, state.score
        self._tell(events.DealOver(deal.number, state, how))

    def _reveal(self, deal: Deal) -> Steps[None]:
        yield Reveal(self.active, self.charter.id, deal)
        if len(deal.seeds) == len(deal.devices):
            deal.audit()
        # A dropped device's seed may have reached only some of the rest, who must not disagree over it.
        if deal.stacked_by is not None and self.active == deal.devices:
            raise Cheat(deal.stacked_by, STACKED)

    def _reveal_despite_drops(self, deal: Deal) -> Steps[None]:
        with suppress(Interrupted):
            return (yield from self._reveal(deal))
        yield from self._until_done(self._agree)
        yield from self._reveal_despite_drops(deal)

    def _until_done(self, steps: Callable[[], Steps[T]]) -> Steps[T]:
        """Steps in which a drop costs nothing: those who remain just start them again."""
        while True:
            with suppress(Interrupted):
                return (yield from steps())
