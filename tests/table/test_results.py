"""Nobody gets out of a result: not by a drop, a made-up record, a stand-in or being caught."""

import json
from itertools import count
from unittest.mock import patch

import pytest

from cli.main import main
from p2p.table.auto_voter import AutoVoter
from p2p.table.charter import Charter, Opening, Seat
from p2p.table.contradiction import contradiction
from p2p.table.events import Left
from p2p.table.record import framed, record_bytes
from p2p.table.steps import Reveal
from p2p.table.table import Table
from p2p.table.verify import check
from p2p.text import unique_name
from p2p.wire import Malformed, pack
from tests.table.cheating import signed
from tests.table.lan import NAMES, Lan
from tests.table.liar import sequel_of, signed_by, switch_to
from tests.table.scenes import FOUR, THREE, TWO, leave, mid_trick, queue_up, vote

pytestmark = pytest.mark.usefixtures("cheap_group")


@pytest.fixture
def fourhand(tmp_path, capsys):
    """Runs a command on these records, and returns its exit status and what it printed."""

    def run(*words, **records):
        paths = [tmp_path / f"{name}.fourhand" for name in records]
        for path, data in zip(paths, records.values(), strict=True):
            path.write_bytes(data)
        return main([*words, *map(str, paths)]), capsys.readouterr().out

    return run


@pytest.fixture
def standings(fourhand):
    """Each player's matches played and won, by these records."""

    def add_up(**records):
        players = json.loads(fourhand("standings", "--json", **records)[1])["players"]
        return {player["name"]: (player["played"], player["won"]) for player in players}

    return add_up


def won_by(team, make):
    """The first of `make(0)`, `make(1)` and so on that this team wins."""
    return next(lan for lan in map(make, count()) if lan[0].log.flow.winner == team)


def losers_of(lan):
    """The devices of Bo and Di."""
    return [lan[number] for number in dict.fromkeys(seat.device for seat in lan.charter.seats[1::2])]


def made_up(lan, liars, log, step, winner=1, sequel=None):
    """The record of an ending that the liars play among themselves from that step, until that team wins."""
    start = [*log.before(step), sequel or sequel_of(liars, log, step)]
    for device in lan:
        device.table = None
    while True:
        for liar in liars:
            liar.journal = []
            switch_to(liar, start).plays = True
        if lan.finish() and liars[0].log.flow.winner == winner:
            return liars[0].record


def in_deal(log, number):
    """A step among that deal's cards."""
    return [step for step, slot in enumerate(log.slots) if slot.deal == number][-10]


# Getting out of a match that is being lost


def test_a_loser_cannot_remove_the_loss_by_being_caught_cheating(standings):
    lan = mid_trick()
    lan.post(1, 0, pack(signed(lan[1].table, "junk")))
    assert lan.wait(1)[0].verify().winner == 0
    assert standings(ashas=lan[0].record) == {"Asha": (1, 1), "Cy": (1, 1), "Bo": (1, 0), "Di": (1, 0)}


def wifi_off_and_go_on(lan):
    """With no changed program: Bo and Di go off the network for four seconds, and vote the rest out."""
    losers = losers_of(lan)
    lan.split([device.number for device in losers])
    vote(lan.wait(4.5), losers)
    return losers


@pytest.mark.parametrize("says_yes", [False, True])
@pytest.mark.parametrize("owners", [TWO, FOUR], ids=["two devices", "four devices"])
def test_those_who_stay_can_finish_when_the_others_drop_them_and_go_home(owners, says_yes):
    lan = mid_trick(owners=owners)
    losers = wifi_off_and_go_on(lan)
    lan.heal()
    moving = lan.wait(5)[0].table.moving
    moving.answer(moving.invitation, says_yes)
    for device in leave(lan, *(device.number for device in losers)):
        device.auto = AutoVoter(1)
    report = lan.play_on().finish()[0].verify()
    assert report.deals[0].how == "forfeit" and report.deals[0].state.score[0] > 0 and report.outcome.stands


def test_a_players_own_record_gives_them_no_loss_that_they_never_accepted(standings):
    lan = mid_trick(owners=TWO, target=6)
    wifi_off_and_go_on(lan)
    assert lan[1].log.ended
    lan.heal()
    assert standings(ashas=lan.wait(10)[0].record) == {}


class SoreLoser(Table):
    """It signs the final score, and then keeps its last seed back."""

    @property
    def to_write(self):
        step = super().to_write
        return None if isinstance(step, Reveal) and step.deal.state.winner is not None else step


@pytest.mark.parametrize("go_on", [True, False], ids=["the winners go on", "the winners go home"])
@pytest.mark.parametrize("owners", [TWO, FOUR, THREE], ids=["two devices", "four devices", "three devices"])
def test_a_sequel_made_up_afterwards_does_not_undo_a_score_that_its_signers_signed(standings, owners, go_on):
    for seed in count():
        lan = Lan("all-fours", owners, seed, target=6)
        for device in lan:
            device.start(SoreLoser if device in losers_of(lan) else Table)
        log = lan.until(lambda lan=lan: lan[0].log.flow.result_signers).wait(1)[0].log
        if log.flow.score[0] >= 6:
            break
    if go_on:
        vote(lan, leave(lan, *(device.number for device in losers_of(lan))))
        assert lan.finish()[0].verify().agreed
    true = lan[0].record
    false = made_up(lan, losers_of(lan), log, in_deal(log, 1))
    assert check(false).winner == 1
    assert standings(true=true)["Asha"] == standings(true=true, made_up=false)["Asha"] == (1, 1)


def test_nor_does_it_make_a_result_of_a_match_that_was_left_unfinished(standings):
    lan = mid_trick(owners=TWO, target=20)
    lan.pause_when(lambda view: lan[0].log.flow.number == 3)
    true, log = lan[0].record, lan[0].log
    assert standings(true=true, made_up=made_up(lan, [lan[1]], log, in_deal(log, 1))) == {}


def test_two_endings_that_nothing_decides_between_are_disputed(fourhand):
    lan = mid_trick(owners=TWO, target=20)
    lan.pause_when(lambda view: lan[0].log.flow.number == 2 and view.state.tricks)
    log = lan[0].log
    endings = {f"by_{team}": made_up(lan, [lan[team]], log, log.step, winner=team) for team in (0, 1)}
    found = json.loads(fourhand("standings", "--json", **endings)[1])
    ((files, names, score),) = (
        (each["files"], each["names"], each["agreed_score"]) for each in found["disputed"]
    )
    assert (found["matches"], len(files), tuple(names), tuple(score)) == (0, 2, NAMES, log.flow.score)
    status, printed = fourhand("verify", **endings)
    assert status == 1 and "DISPUTED" in printed


def test_a_loser_cannot_dispute_a_loss_with_another_ending_in_which_it_loses(standings):
    lan = mid_trick(owners=TWO, target=20)
    log = lan[0].log
    endings = {f"by_{device}": made_up(lan, [lan[device]], log, log.step, winner=0) for device in (0, 1)}
    assert standings(**endings)["Bo"] == (1, 0)


def test_one_device_cannot_outnumber_three_with_newcomers_of_its_own_making(standings):
    lan = mid_trick(target=12, onlookers=3)
    log, di, puppets = lan[3].log, lan[3], lan.devices[4:]
    seats = (*(Seat(f"Puppet {n}", "human", 4 + n) for n in range(3)), log.lineup.seats[3])
    joining, present = tuple(puppet.id for puppet in puppets), (3, 4, 5, 6)
    sequel = signed_by(
        [di, *puppets], sequel_of([di], log, seats=seats, joining=joining, present=present).change
    )
    false = made_up(lan, [di, *puppets], log, log.step, sequel=sequel)
    assert check(false).finished and standings(false=false) == {}
    for device in [di, *puppets]:
        switch_to(device, [*log.items, sequel]).plays = False
    framing = record_bytes(lan.charter, [*log.items, sequel, signed(puppets[0].table, "junk")])
    assert check(framing).winner == 1 and standings(framing=framing) == {}


def test_a_seat_signed_away_in_a_sequel_that_never_began_agrees_to_nothing(standings):
    """Asha says yes to leaving. Bo keeps his own yes back, loses, and then plays that sequel out alone."""
    lan = won_by(0, lambda seed: Lan(owners=TWO, seed=seed, target=12).start().finish())
    true, log = lan[0].record, lan[0].log
    step = next(step for step, slot in enumerate(log.slots) if slot.deal == 2)
    seats = tuple(seat if seat.device else Seat(seat.name, "bot", None, "easy") for seat in log.lineup.seats)
    sequel = signed_by(lan, sequel_of([lan[1]], log, step, seats=seats, leaving=(0,)).change)
    false = made_up(lan, [lan[1]], log, step, sequel=sequel)
    assert check(false).agreed and standings(true=true, false=false)["Asha"] == (1, 1)


# Stand-ins


def bo_is_dropped_and_ed_stands_in(seed):
    lan = mid_trick(seed=seed, target=12, onlookers=1)
    queue_up(lan, 4)
    rest = leave(lan, 1)
    vote(lan, rest, successor=rest[0].table.successor)
    return lan.play_on().finish()


def test_one_loser_of_four_cannot_reverse_a_match_that_had_a_stand_in(standings):
    lan = won_by(0, bo_is_dropped_and_ed_stands_in)
    true, log = lan[0].record, lan[0].log
    step = log.tables[1].step - 1
    start, alone = record_bytes(lan.charter, log.before(step)), made_up(lan, [lan[3]], log, step)
    assert standings(true=true)["Di"] == standings(true=true, start=start, alone=alone)["Di"] == (1, 0)


def test_someone_who_walks_out_of_a_lost_match_still_has_the_loss_and_the_stand_in_has_none(standings):
    found = standings(true=won_by(0, bo_is_dropped_and_ed_stands_in)[4].record)
    assert found["Bo"] == (1, 0) and "Ed" not in found


def test_verified_means_that_anyone_who_was_dropped_came_back(fourhand):
    record = bo_is_dropped_and_ed_stands_in(3)[0].record
    status, printed = fourhand("verify", "--agreed", record=record)
    assert status == 4 and "VERIFIED" not in printed
    fields = json.loads(fourhand("verify", "--json", record=record)[1])
    assert fields["names"] == list(NAMES) and fields["seated"] == [{"deal": 2, "seat": 1, "name": "Ed"}]


def test_a_match_with_a_leaver_and_a_stand_in_is_verified_as_one(fourhand):
    lan = mid_trick(target=20, onlookers=1)
    queue_up(lan, 4)
    lan[1].table.seating.leaving.add(1)
    status, printed = fourhand("verify", "--agreed", record=lan.wait(1).play_on().finish()[4].record)
    assert lan[0].told(Left) and status == 0 and "VERIFIED" in printed


def test_verify_refuses_a_version_2_stand_in_that_starts_from_a_score_which_its_table_never_had(
    fourhand, standings
):
    true = won_by(0, lambda seed: Lan(seed=seed, target=5, version=2).start().finish())
    opening = Opening((0, 4), true.charter.id)
    assert opening.score not in [slot.score for slot in true[0].log.slots]
    false = won_by(
        1, lambda n: Lan(owners=(0,) * 4, seed=n, target=5, version=2, opening=opening).start().finish()
    )
    assert fourhand("verify", true=true[0].record, false=false[0].record)[0] == 1
    assert standings(true=true[0].record, false=false[0].record)["Asha"] == (1, 1)


# Charters, names and the fingerprint


def test_a_device_has_no_part_in_a_charter_that_lacks_its_nonce():
    """So a host who calls an old charter again gets nothing signed under it."""
    lan = Lan(owners=TWO, target=1).start().finish()
    again = lan[1]
    again.secrets, again.items, again.journal, again.sent = (
        pack(again.table.me.secrets.new(again.table.me.secrets.identity)),
        [],
        [],
        [],
    )
    lan[0].items, lan[0].journal = [], []
    lan.start().wait(10)
    assert not again.table.is_seated and not again.entries_sent()


@pytest.mark.parametrize("name", ["Bo\u200d", "B o", "ＢＯ"], ids=["invisible joiner", "space", "wide"])
def test_a_newcomer_cannot_lose_matches_on_the_line_of_someone_else(standings, name):
    names = ("Asha", unique_name(name, NAMES), "Cy", "Di")
    bos = won_by(1, lambda seed: Lan(seed=seed, target=1).start().finish())
    theirs = won_by(0, lambda seed: Lan(seed=50 + seed, target=1, names=names).start().finish())
    assert standings(bos=bos[0].record, theirs=theirs[0].record)["Bo"] == (1, 1)


def test_two_people_at_one_table_are_never_one_line(standings):
    names = ("Erica", "Eric A", "Cy", "Di")
    with pytest.raises(Malformed, match="one name"):
        Lan(names=names)
    found = standings(
        old=won_by(0, lambda n: Lan(seed=n, target=1, names=names, version=2).start().finish())[0].record
    )
    assert (found["Erica"], found["Eric A"]) == ((1, 1), (1, 0))


def test_two_tables_do_not_both_verify_under_one_fingerprint(fourhand):
    one, other = (Lan(seed=seed, target=1).start().finish()[0].record for seed in (0, 1))
    assert fourhand("verify", one=one, other=other)[0] == 0
    with patch.object(Charter, "fingerprint", "dacc-6a3f-8505"):
        status, printed = fourhand("verify", one=one, other=other)
    assert status == 1 and "one fingerprint" in " ".join(printed.split())


# Comparing records


def test_an_entry_after_the_end_is_damage_and_changes_no_result():
    lan = Lan(seed=2, target=5).start().finish()
    winner = lan[0].verify().winner
    report = check(lan[0].record + framed([pack(signed(lan[winner].table, None))]))
    assert (report.problem.seats, report.winner) == ((), winner)


def test_a_rewritten_ending_is_not_agreed_and_the_true_record_contradicts_it():
    lan = Lan(seed=2, target=5).start().finish()
    real = lan[0].verify()
    beginning = check(record_bytes(lan.charter, real.log.before(14)))
    assert contradiction(real, beginning) is contradiction(beginning, real) is None
    rewritten = check(made_up(lan, [lan[1]], real.log, 14))
    assert rewritten.finished and not rewritten.agreed and not rewritten.outcome.stands
    dispute = contradiction(real, rewritten)
    assert (dispute.step, dispute.deal, dispute.signers) == (14, 1, ((0, 1, 2, 3), (1,)))


def test_comparing_names_a_device_that_signed_twice():
    lan = mid_trick(owners=TWO, target=40)
    liar = lan.pause_when(lambda view: view.seat % 2 and view.state.trick and len(view.legal) > 1)
    reports = []
    for move in liar.table.turn.legal[:2]:
        liar.table.me.move = move
        reports.append(check(record_bytes(lan.charter, [*liar.items, liar.table._write(liar.log.awaited)])))
    assert contradiction(*reports).two_faced == (1, 3)
