"""The order of a match. Each `yield` is a step of the log, and gets back its checked entries."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from p2p.engine import State
from p2p.engine.open_deal import cut_for_dealer
from p2p.i18n import _
from p2p.table import events
from p2p.table.charter import Charter
from p2p.table.deal import Deal
from p2p.table.dealing import Dealing
from p2p.table.legacy.charters import Dialect
from p2p.table.legacy.roll_call import RollCall
from p2p.table.steps import Agree, Commit, Reveal, Steps

STACKED = _("shuffled in another order than its seed's")

T = TypeVar("T")


class Cheat(Exception):
    """A device's own signature proves that it broke the protocol."""

    def __init__(self, device: int, what: str) -> None:
        super().__init__(what)
        self.device = device
        self.what = what


class Interrupted(Exception):
    """Thrown into the flow, at whatever step it has reached, when the players change."""

    def __init__(self, forfeits: int | None) -> None:
        self.forfeits = forfeits  # the team, or None for a redeal


class SetAside(Exception):
    """Thrown into the flow when the deal in play is given up as practice."""


class MatchFlow:
    """How far a match has got. `match` is the generator that takes it on, and `Log` drives that."""

    def __init__(
        self, charter: Charter, head: Callable[[], bytes], tell: Callable[[events.TableEvent], None]
    ):
        self.charter, self.lineup = charter, charter.lineup
        self.away: set[int] = set()  # the devices that were dropped, and have not come back
        self.number = 0  # of the deal under way or about to be
        self.deals: list[Deal] = []  # every deal that was committed to, after any tries at the cut
        self.score = charter.opening.score
        self.score_signed_by_all: tuple[int, int] | None = None
        self.result_signers: set[int] = set()  # the devices that have signed a winning score
        self.winner: int | None = None  # once the last step is over
        self.voided: set[int] = set()  # the devices that have given up a game, to come back to this one
        self.dialect = Dialect.of(charter.version)
        self.on_roll: dict[int, bytes] = {}  # who may answer a `RollCall`, and the id of their drop
        self.has_sequel = False  # after which there is no drop or roll call
        self._unconsented_return = False
        self._spoiled_cuts: list[int] = []  # the team that owes a deal for each
        self._head = head
        self._tell = tell

    @property
    def standing(self) -> tuple[int, int]:
        """The score as players see it: with any points already won in the deal under way."""
        return self.deals[-1].state.score if self.deals and self.deals[-1].number else self.score

    @property
    def in_play(self) -> Deal | None:
        """The deal whose cards are out, which it costs a forfeit to leave."""
        deal = self.deals[-1] if self.deals else None
        return deal if deal and deal.begun and not deal.state.over else None

    @property
    def may_set_aside(self) -> bool:
        """Whether the deal can be given up as practice now. Its seeds are opened only after that."""
        return bool(self.in_play) and self.charter.allows_practice and self.lineup == self.charter.lineup

    def match(self) -> Steps[None]:
        """Every step of the match, from agreeing the charter to the last deal."""
        yield from self._until_done(self._agree)  # on the first head, which is the charter's hash
        dealer = yield from self._until_done(self._cut)
        state = yield from self._deal(self.charter.rules.start(dealer, self.score, self.charter.opening.run))
        while state.winner is None:
            state = yield from self._deal(state.next_deal())
        self.winner = state.winner
        self.result_signers.update(self.lineup.present)
        self._tell(events.MatchOver(self.winner, self.score))

    def _cut(self) -> Steps[int]:
        """Cut for the first dealer. The cut hides nothing, so it is plain commit-reveal."""
        cut = yield from self._commit(self.charter.rules.start(dealer=0))
        yield from self._agree()
        try:
            yield from self._reveal(cut)
        except Interrupted as change:
            # Whoever keeps the last seed back knows the cut. A second one must cost what leaving a deal does.
            if change.forfeits is not None and not self.dialect.second_cut_is_free:
                self._spoiled_cuts.append(change.forfeits)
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
        """Play a committed deal and open its seeds. A change of players ends it in a forfeit or a redeal."""
        try:
            yield from Dealing(deal, self._agree, self._tell, self.dialect.mixes_every_hand).steps()
        except Interrupted as change:
            # Without the absent device's key share the hand cannot be opened, so it is abandoned.
            if deal.begun and change.forfeits is not None:
                self._settle(deal, deal.state.forfeit(change.forfeits), "forfeit")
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
        yield from self._reveal_despite_changes(deal)
        self._tell(events.Verified(deal.number, deal.deck))

    def _roll_call(self) -> Steps[None]:
        """Let dropped devices back in, in a log of version 1 or 2."""
        if self.on_roll and self.number > 1:
            heard = yield RollCall(self.lineup.present, self.charter, dict(self.on_roll))
            if back := {request.peek().author for requests in heard.values() for request in requests}:
                self.on_roll = {device: drop for device, drop in self.on_roll.items() if device not in back}
                self.away -= back
                self.lineup = replace(self.lineup, present=tuple(sorted({*self.lineup.present, *back})))
                self._unconsented_return |= not self.dialect.roll_call_is_consent
                self._tell(events.Returned(self.number, self.lineup.seats_of(*back)))

    def _commit(self, state: State) -> Steps[Deal]:
        deal = Deal(self.number, self._head(), self.lineup, state)
        for device, body in (yield Commit(deal.devices, self.charter.id, deal)).items():
            deal.commitments[device], deal.X[device] = body.commitment, body.X
        self.deals.append(deal)
        return deal

    def _agree(self) -> Steps[None]:
        """Have every device sign the present head.

        It comes before every share and seed, so that nobody can collect them for two different logs.
        """
        said = yield Agree(
            self.lineup.present, self.voided if self.dialect.agree_may_name_voided_games else None
        )
        self.voided |= {device for device, games in said.items() if games}
        if not self.away and not self._unconsented_return:
            self.score_signed_by_all = self.score
        if self.deals and self.deals[-1].state.winner is not None:
            self.result_signers.update(said)

    def _settle(self, deal: Deal, state: State, how: events.How) -> None:
        """Fix a deal's result, and tell it."""
        deal.state, deal.how, self.score = state, how, state.score
        self._tell(events.DealOver(deal.number, state, how))

    def _reveal(self, deal: Deal) -> Steps[None]:
        """Collect the seeds, and check the shuffles against them. Raises `Cheat` for a stacked deck."""
        revealers = tuple(device for device in self.lineup.present if device in deal.devices)
        if revealers:
            yield Reveal(revealers, self.charter.id, deal)
        if len(deal.seeds) == len(deal.devices):
            deal.audit()
        # A dropped device's seed may have reached only some of the rest, who must not disagree over it.
        if deal.stacked_by is not None and revealers == deal.devices:
            raise Cheat(deal.stacked_by, STACKED)

    def _reveal_despite_changes(self, deal: Deal) -> Steps[None]:
        while True:
            with suppress(Interrupted):
                return (yield from self._reveal(deal))
            yield from self._until_done(self._agree)

    def _until_done(self, steps: Callable[[], Steps[T]]) -> Steps[T]:
        """Steps in which a change of players costs nothing: the new table just starts them again."""
        while True:
            with suppress(Interrupted):
                return (yield from steps())
