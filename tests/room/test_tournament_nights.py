"""Tournaments among real members on a simulated network, in calm and in storms."""

from collections import Counter

import pytest

from p2p.room import tournament as read
from p2p.room import tournament_orders as orders
from p2p.room.member import Phase
from p2p.room.state import HostDecision, Tournament
from p2p.room.tournament_director import BREAK, NO_SHOW
from tests.room.simulation import Simulation
from tests.room.storm import MISHAPS, RoomStorm

STYLES = ("knockout", "round-robin", "mixer")


def night(style, people, attended=False, **plan):
    world = Simulation()
    host = world.host(attended=attended)
    host.order(orders.set_up, tournament=Tournament(style, people, **plan))
    guests = [world.join(host, f"Guest {number}", takeover_after=5) for number in range(1, people)]
    return world, host, guests


def ties_of(tournament):
    return [tie for round in tournament.rounds for tie in round.ties]


@pytest.mark.parametrize("style", STYLES)
def test_a_scripts_tournament_plays_itself_out_and_closes(style):
    world, host, guests = night(style, 9)
    world.until(lambda: not world.running, within=120)
    tournament = host.last_state.tournament
    assert tournament.over and all(guest.last_state.tournament == tournament for guest in guests)
    assert len(ties_of(tournament)) == len(world.games) and not any(t.decisions for t in ties_of(tournament))


def test_a_script_waits_for_a_no_show_and_then_seats_a_bot():
    world, host, guests = night("round-robin", 8)
    world.until(lambda: len(host.state.under_way) == 2)
    guests[0].crash()
    world.until(lambda: len(host.state.tournament.rounds) == 2)
    place = host.state.places[host.state.named("Guest 1").id]
    world.run(NO_SHOW - 2)
    assert read.no_shows(host.state, place.at) == [place.seat]
    world.until(lambda: host.state.table(place.at).match, within=6)
    assert host.state.tournament.tie_at(place.at).decisions == (HostDecision("substitute", seat=place.seat),)


def test_a_host_who_is_cut_off_decides_nothing_and_counts_every_table_afterwards():
    world = Simulation()
    host = world.host(plays=False)
    host.order(orders.set_up, tournament=Tournament("knockout", 8))
    for number in range(8):
        world.join(host, f"Guest {number}")
    world.until(lambda: len(world.games) == 2)
    world.run(2)
    host.side = 1
    world.run(120)
    host.side = 0
    world.until(lambda: not world.running, within=60)
    assert len(world.games) == 3 and not any(tie.decisions for tie in ties_of(host.last_state.tournament))


def test_a_person_has_a_break_between_rounds_and_can_make_it_last():
    world, host, _ = night("mixer", 4, attended=True)
    world.until(lambda: host.state.played == 1)
    world.run(BREAK - 2)
    host.order(orders.hold)
    world.run(60)
    assert len(host.state.tournament.rounds) == 1
    host.order(orders.replay, at=1)
    world.until(lambda: host.state.played == 2)
    assert len(host.state.tournament.ties[0].matches) == 1


def test_a_match_that_the_host_strikes_out_frees_its_players_and_never_counts():
    world, host, _ = night("mixer", 4, attended=True)
    world.match_lasts = (40, 40)
    world.until(lambda: world.games)
    host.acts = False
    host.order(orders.award, at=1, winner=1)
    world.until(lambda: len(world.games) == 2, within=BREAK + 15)
    world.until(lambda: host.state.played == 1)
    first, second = (round.ties[0] for round in host.state.tournament.rounds)
    assert (first.games, second.games) == ((0, 1), (0, 0))


def test_a_guest_carries_the_tournament_on_when_its_host_is_lost():
    world, host, guests = night("mixer", 9, length=3)
    world.until(lambda: len(host.state.tournament.rounds) == 2)
    world.run(4)
    first = host.state.tournament.rounds[0]
    host.crash()
    world.until(lambda: not world.running, within=150)
    (tournament,) = {guest.last_state.tournament for guest in guests}
    assert tournament.over and len(tournament.rounds) == 3 and tournament.rounds[0] == first


class TournamentStorm(RoomStorm):
    """The same mishaps in a tournament, which must still end with champions whom everyone agrees on."""

    def __init__(self, seed):
        self.world = world = Simulation(seed, match_lasts=(4, 25))
        self.luck = luck = world.luck
        self.seen, self.lost, self.arrivals = Counter(), set(), 0
        host, size = world.host(attended=True, best_of=luck.choice([1, 1, 3])), luck.randint(6, 10)
        host.order(orders.set_up, tournament=Tournament(STYLES[seed % 3], size))
        for _ in range(size - 1):
            self._arrive(host)

    def _manner(self):
        """All are people, since a script closes the room when it is over, wherever the others are."""
        return {"attended": True}

    def run(self):
        world = self.world
        world.until(lambda: world.games)
        for _ in range(self.luck.randint(3, 12)):
            world.run(self.luck.choice([0.5, 1, 2, 5, 12, 40]))
            self.luck.choice([mishap for mishap in MISHAPS if mishap is not RoomStorm.someone_asks])(self)
        self._heal()
        deadline = world.now + 900
        while not self._is_settled():
            assert world.now < deadline, "the tournament has not ended"
            self._step()
        state = self.present[0].state
        state.check()
        assert read.champions(state.tournament) and all(tie.over for tie in ties_of(state.tournament))
        self._check_the_results(state.tournament)

    def _is_settled(self):
        if not all(node.member and node.member.phase is not Phase.SEEKING for node in self.present):
            return False
        state = self.present[0].state
        return state.tournament.over and all(node.state == state for node in self.present)

    def _check_the_results(self, tournament):
        """Every match that counts was won so by the people who were drawn, unless the host awarded it."""
        for tie in ties_of(tournament):
            drawn = [tournament.competitors[number] for number in tie.players]
            names = tuple(
                None if each.level or seat in tie.missed else each.name for seat, each in enumerate(drawn)
            )
            games = [
                g
                for g in self.world.games.values()
                if all(n in (None, p) for n, p in zip(names, g.people, strict=True))
            ]
            won = Counter(game.winner for game in games)
            if not any(decision.what == "award" for decision in tie.decisions):
                assert all(tie.games[team] <= won[team] for team in (0, 1))


@pytest.mark.parametrize("seed", range(6))
def test_a_tournament_ends_well_after_a_storm(seed):
    TournamentStorm(seed).run()
