"""What can go wrong in an evening, one story at a time, on the imaginary network."""

import pytest

from p2p.room import host, member, orders, roster
from p2p.room.member import Phase
from p2p.room.messages import LookOn
from p2p.room.state import names_of
from tests.room.simulation import Simulation
from tests.room.storm import RoomStorm


def evening(guests="Bo Cy Di Ed Flo", hosting=None, **manner):
    world = Simulation()
    asha = world.host(**hosting or {})
    return world, asha, *(world.join(asha, name, **manner) for name in guests.split())


def seated(node):
    return names_of(node.state.seated(node.state.table(1)))


def tally(node):
    return {person.name: (person.played, person.won) for person in node.state.tally}


def finished(world):
    return [game for game in world.games.values() if game.winner is not None]


def in_play(world):
    world.until(lambda: world.games)
    world.run(1)


@pytest.mark.parametrize("seed", range(12))
def test_a_storm_ends_well(seed):
    assert RoomStorm(seed).run().seen["matches"]


def test_the_storm_fails_a_room_that_miscounts(monkeypatch):
    monkeypatch.setattr(
        roster, "credit", lambda state, name, won, key, credit=roster.credit: credit(state, name, True, key)
    )
    with pytest.raises(AssertionError):
        RoomStorm(0).run()


def test_the_storm_fails_a_room_that_nobody_takes_over(monkeypatch):
    monkeypatch.setattr(member.Member, "take_over", lambda self: None)
    monkeypatch.setattr("tests.room.storm.MISHAPS", [RoomStorm.host_is_lost])
    with pytest.raises(AssertionError, match="no next match"):
        RoomStorm(0).run()


def test_a_sleeper_gets_the_record_from_a_host_who_sat_out_and_plays_on():
    world, asha, bo, cy = evening("Bo Cy", {"plays": False, "attended": True})
    in_play(world)
    bo.asleep = True
    world.until(lambda: asha.state.played)
    cy.member.leave()
    world.until(lambda: not cy.member)
    (first,) = finished(world)
    bo.asleep = False
    world.until(lambda: bo.copies[first.fixture.id].has_result)
    world.until(lambda: "Bo" in seated(asha) and bo.member.agenda.playing)


def test_a_host_who_finishes_alone_counts_the_result_of_the_other_three():
    world, asha, *_ = evening("Bo Cy Di", {"takeover_after": 3})
    in_play(world)
    asha.side = 1
    (game,) = world.games.values()
    world.until(lambda: asha.copies[game.fixture.id].ended and game.winner is not None)
    assert asha.state.played == 0
    asha.side = 0
    world.until(lambda: len(world.games) == 2)
    assert tally(asha) == world.standings([game])


def test_a_guest_who_resumes_nine_matches_late_is_dealt_in_again():
    world, asha, bo, *_ = evening()
    in_play(world)
    bo.crash()
    world.until(lambda: asha.state.played == 10, within=200)
    bo.resume()
    world.until(lambda: bo.me.notice == "seat lost")
    assert asha.state.waiting[0].name == "Bo" or "Bo" in seated(asha)
    world.until(lambda: "Bo" in seated(asha) and asha.state.under_way)
    assert bo.open <= {asha.state.under_way[0].id} and next(iter(bo.copies.values())).has_result


def test_with_no_mdns_guests_follow_a_host_whose_address_changes():
    world, asha, *guests = evening()
    in_play(world)
    asha.address = world.new_address()
    world.until(lambda: all(guest.member.phase is Phase.SEEKING for guest in guests))
    world.until(lambda: all(guest.member.phase is Phase.GUEST for guest in guests), within=5)


@pytest.mark.parametrize("resumes", [True, False])
def test_guests_go_home_content_when_the_host_crashes_after_the_last_trick(resumes):
    world, asha, *guests = evening(hosting={"matches": 1})
    world.until(lambda: world.games and next(iter(world.games.values())).to_play < 1)
    (game,) = world.games.values()
    game.to_play = 0
    world._play(game)
    asha.crash()
    if resumes:
        world.run(3)
        asha.resume()
    world.until(lambda: not world.running, within=20)
    assert {guest.ending for guest in guests} == {"closed"}


def test_a_guest_who_sleeps_through_the_close_is_told():
    world, *_, flo = evening(hosting={"matches": 2})
    in_play(world)
    flo.asleep = True
    world.until(lambda: not world.running, within=60)
    flo.asleep = False
    world.until(lambda: flo.ending == "deserted", within=member.DESERTED + 10)


def test_a_script_gives_up_on_a_silent_host_after_ten_minutes():
    world, asha, bo = evening("Bo")
    asha.asleep = True
    world.until(lambda: bo.ending, within=member.HOST_GONE + 10)
    assert bo.ending == "host gone" and world.now > member.HOST_GONE


def test_a_queued_guest_whose_disk_fills_resumes_in_the_same_place():
    world, asha, *_, ed, _flo = evening(hosting={"rotate": "none"})
    in_play(world)
    ed.disk_full = True
    world.until(lambda: names_of(asha.state.waiting) == ["Flo"])
    ed.disk_full = False
    ed.resume()
    world.until(lambda: names_of(asha.state.waiting) == ["Ed", "Flo"])


def test_a_host_who_goes_home_hands_on_the_code_queue_tally_and_series():
    world, asha, bo, *rest = evening(hosting={"plays": False, "best_of": 3}, attended=True)
    world.until(lambda: asha.state.played == 1)
    before = asha.state
    asha.member.leave()
    world.until(lambda: bo.hosting and all(guest.member.phase is Phase.GUEST for guest in rest), within=5)
    after = bo.state
    assert (after.code, after.queue, after.tally) == (before.code, before.queue, before.tally)
    assert after.table(1).games == before.table(1).games != (0, 0) and not after.device(asha.key)
    world.until(lambda: bo.state.played == 2)


def test_a_person_may_take_over_after_30_s_and_the_old_host_comes_back_as_a_guest():
    world, asha, bo, *_ = evening(attended=True)
    for node in world.nodes:
        node.acts = False
    in_play(world)
    asha.crash()
    world.run(member.TAKE_OVER - 1)
    assert not bo.member.may_take_over
    world.until(lambda: bo.member.may_take_over, within=2)
    bo.member.take_over()
    world.until(lambda: bo.state.played == 1, within=10)
    asha.resume()
    world.until(lambda: asha.member.phase is Phase.GUEST and asha.me.here, within=5)
    assert (asha.state.host.name, asha.state.code, asha.me.played) == ("Bo", "42518907", 1)


def test_a_script_takes_over_only_if_it_was_told_how_long_to_wait():
    world, asha, bo = evening("Bo")
    cy = world.join(asha, "Cy", takeover_after=40)
    world.run(1)
    asha.side = 1
    world.run(45)
    assert not (bo.hosting or cy.hosting)
    world.until(lambda: cy.hosting and bo.member.phase is Phase.GUEST, within=10)


def test_of_two_who_take_over_at_once_one_gives_way():
    world, asha, *guests = evening(attended=True)
    in_play(world)
    asha.crash()
    world.run(2)
    for guest in guests[:2]:
        guest.member.take_over()
    world.run(8)
    assert sorted(guest.member.phase.name for guest in guests) == ["GUEST"] * 4 + ["HOST"]


def test_a_laptop_that_took_over_while_cut_off_does_not_take_the_room_from_the_rest():
    world, asha, *_, flo = evening(takeover_after=5)
    in_play(world)
    flo.side = 1
    world.until(lambda: flo.hosting)
    flo.side = 0
    world.until(lambda: flo.member.phase is Phase.GUEST)
    assert asha.hosting and asha.state.epoch == 0


def test_matches_played_under_two_hosts_end_in_one_tally():
    world, asha, *guests = evening("Bo Cy Di Ed Flo Gus Hal", takeover_after=3)
    in_play(world)
    for guest in guests[3:]:
        guest.side = 1
    world.until(lambda: sum("Asha" not in game.people for game in finished(world)) >= 2, within=120)
    for guest in guests:
        guest.side = 0
    world.match_lasts = (1e9, 1e9)
    world.run(40)
    assert tally(asha) == tally(guests[-1]) == world.standings(finished(world))


def test_a_seat_is_kept_until_the_host_starts_and_then_the_host_is_asked():
    world, asha, bo, *_ = evening(hosting={"attended": True})
    asha.acts = False
    bo.member.amend(0, here=False)  # as for a locked phone
    world.run(600)
    assert seated(asha)[1] == "Bo"
    asha.order(orders.start, level="easy")
    world.run(600)
    assert asha.member.host.overdue == {1} and names_of(host.late_for(asha.state, asha.state.table(1))) == [
        "Bo"
    ]
    asha.order(orders.go_without, at=1, level="easy")
    world.until(lambda: world.games)
    bo.member.amend(0, here=True)
    world.run(1)
    assert (seated(asha)[1], bo.state.place_in_queue(bo.me.id), bo.me.notice) == ("Ed", 1, "seat lost")


def test_a_script_keeps_a_seat_ten_seconds_and_calls_in_a_bot_only_after_its_first_match():
    world, asha, bo, _cy = evening("Bo Cy")
    bo.crash()
    world.run(host.KEPT_SEAT - 1)
    assert "Bo" in seated(asha)
    world.run(100)
    assert seated(asha) == ["Asha", "Cy"]
    bo.resume()
    world.join(asha, "Di", waits=False, once=True)
    world.until(lambda: asha.state.played)
    world.run(host.SHORT_HANDED - 1)
    assert len(seated(asha)) == 3
    world.until(lambda: asha.state.under_way, within=3)


@pytest.mark.parametrize(("walks_out", "place"), [(True, 3), (False, 1)])
def test_only_a_lost_connection_keeps_a_place(walks_out, place):
    world, asha, bo, *_ = evening("Bo Cy Di Ed Flo Gus", {"rotate": "none"})
    in_play(world)
    bo.member.leave() if walks_out else bo.crash()
    world.until(lambda: len(world.games) == 2, within=60)
    bo.resume()
    world.until(lambda: bo.member.phase is Phase.GUEST and asha.state.named("Bo").here)
    assert asha.state.place_in_queue(asha.state.named("Bo").id) == place and not asha.state.named("Bo 2")


def test_someone_who_walks_out_and_resumes_in_the_same_match_has_their_own_seat():
    world, asha, bo, *_ = evening()
    in_play(world)
    bo.member.leave()
    world.run(2)
    bo.resume()
    world.run(3)
    assert (
        seated(asha)[1] == bo.me.name == "Bo" and bo.me.here and names_of(asha.state.waiting) == ["Ed", "Flo"]
    )


@pytest.mark.parametrize("confirmed", [True, False])
def test_the_host_decides_whether_someone_is_the_bo_who_was_here(confirmed):
    world, asha, bo, *_ = evening(hosting={"attended": True, "rotate": "none"})
    world.until(lambda: asha.state.played)
    asha.acts, bo.asleep = False, True  # a frozen process
    again = world.join(asha, "Bo", claims=bo.me.id)
    world.run(10)
    assert (again.me.name, again.me.played) == ("Bo 2", 0)
    asha.order(roster.answer_claim, who=again.me.id, yes=confirmed)
    bo.asleep = False
    world.run(15)
    owner = again if confirmed else bo
    assert (owner.me.name, owner.me.played, asha.state.places[owner.me.id]) == ("Bo", 1, (1, 1))
    assert bo.ending == ("replaced" if confirmed else None)


def test_a_scripts_room_believes_no_claim_to_be_someone_who_is_here():
    world, asha, bo = evening("Bo")
    world.run(1)
    again = world.join(asha, "Bo", claims=bo.me.id)
    world.run(2)
    assert (bo.me.name, again.me.name, again.me.claims) == ("Bo", "Bo 2", None)


def test_a_phone_whose_laptop_has_gone_gets_its_place_back_through_another():
    world, asha, _bo, cy, _di, ed = evening("Bo Cy Di Ed", {"rotate": "none"})
    ed.bring("Flo", "Gus", kind="phone")
    world.join(asha, "Hal")
    world.run(2)
    place = asha.state.queue.index(flo := asha.state.named("Flo").id)
    ed.crash()
    world.run(2)
    cy.bring("Flo", kind="phone", claims=flo)
    world.run(3)
    assert asha.state.queue[place] == flo and asha.state.person(flo).device == cy.key
    assert asha.state.person(flo).here and "Flo 2" not in names_of(asha.state.crowd)


def test_a_guest_who_is_removed_while_asleep_is_told_on_waking():
    world, asha, bo = evening("Bo")
    world.run(1)
    bo.asleep = True
    world.run(7)
    asha.order(orders.remove, who=bo.me.id, ticket=bytes(16))
    bo.asleep = False
    world.until(lambda: bo.ending == "removed", within=10)


def test_one_laptop_serves_sixteen_tables_and_its_owner_plays_at_one():
    world = Simulation()
    asha = world.host(tables=16, matches=32)
    asha.bring(*(f"Phone {number}" for number in range(63)), kind="phone")
    world.until(lambda: len(asha.state.under_way) == 16, within=2)
    assert sum("Asha" in game.people for game in world.games.values()) == 1
    world.until(lambda: asha.ending == "closed", within=60)
    assert len(finished(world)) == 32 and sum(person.played for person in asha.last_state.tally) == 128


def test_a_wish_to_watch_that_is_lost_with_the_host_is_made_again():
    world, asha, bo, *_ = evening(hosting={"attended": True})
    asha.acts = False
    world.run(1)
    asha.crash()
    bo.member.ask(LookOn(bo.me.id))
    world.run(2)
    asha.resume()
    world.until(lambda: "Bo" not in seated(asha))


def test_a_table_that_waits_for_ever_is_called_off_for_the_queue():
    world, asha, *guests = evening("Bo Cy Di Ed Flo", {"plays": False})
    in_play(world)
    for guest in guests[:3]:
        guest.crash()
    (first,) = world.games
    asha.copies[first].stalled = True
    world.until(lambda: len(world.games) == 2, within=host.STUCK + 60)
    assert {"Ed", "Flo"} <= set(seated(asha)) and world.now > host.STUCK
