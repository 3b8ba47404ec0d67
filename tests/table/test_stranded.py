"""A device that has lost some of what it stored gets back in, and is blamed for nothing."""

import pytest

from p2p.table.auto_voter import GIVE_UP, AutoVoter, MayBeOver
from p2p.table.events import Cheated, Returned, SeedLost
from p2p.table.steps import Shuffle
from p2p.wire import pack
from tests.table.cheating import just_before
from tests.table.lan import Lan
from tests.table.scenes import TWO, is_one_table, leave, mid_trick, vote


def play_another_deal(lan):
    deal = max(device.log.flow.number for device in lan)
    lan.play_on().until(lambda: is_one_table(lan) and lan[0].log.flow.number > deal)
    assert not any(device.told(Cheated) for device in lan)


def disk_of(device):
    return device.secrets, device.items, device.journal


@pytest.mark.usefixtures("cheap_group")
@pytest.mark.parametrize("keeps_journal", [True, False])
@pytest.mark.parametrize("lost", [1, 3, 6, 14])
def test_a_host_that_loses_its_tail_after_its_guest_came_back_signs_nothing_twice(lost, keeps_journal):
    lan = mid_trick(owners=TWO, target=40)
    vote(lan, leave(lan, 1))
    lan[1].start().auto = AutoVoter(None)
    lan.pause_when(lambda view: lan[0].told(Returned))
    lan[0].items, lan[0].journal = lan[0].items[:-lost], lan[0].journal if keeps_journal else []
    lan[0].start()
    play_another_deal(lan)


def test_an_entry_that_only_an_opponent_holds_is_sent_again_and_not_written_afresh():
    lan = just_before("all-fours", Shuffle, 0)
    kept = lan[0].items[:]
    lan.start()[0].send = lambda device, data: None
    first = lan.until(lambda: lan[0].items != kept)[0].items[len(kept)]
    del lan[0].send
    lan[0].items = kept
    lan[0].start()
    lan.wait(3).post(1, 2, pack(first))
    assert first in lan.finish()[2].items and lan[2].verify().finished


def test_a_restored_backup_is_heard_and_finishes_the_deal_with_its_cards():
    lan = mid_trick(target=40)
    backup = disk_of(lan[1])
    for _ in range(3):
        lan.wait(1)[1].start()
    lan.pause_when(lambda view: view.seat == 1 and lan[1].log.flow.number == 2 and view.state.tricks)
    view = lan[1].table.turn
    lan[1].secrets, lan[1].items, lan[1].journal = backup
    lan[1].start()
    assert lan.wait(5)[1].table.turn == view and not lan[0].table.presence.missing.devices
    play_another_deal(lan)


def test_an_empty_record_is_filled_from_the_peers():
    lan = mid_trick(target=40)
    view = lan.mover.table.turn
    lan.mover.items = []
    lan.mover.start()
    assert lan.wait(5).mover.table.turn == view
    play_another_deal(lan)


def test_a_device_without_the_seed_that_an_earlier_release_drew_is_back_from_the_next_deal():
    lan = Lan("all-fours", seed=3, version=1, target=40).start()
    lan[1].table.me.seed = lambda deal: deal.began[::-1]  # not one that its secrets give
    lan.pause_when(lambda view: view.seat == 1)
    lan[1].start()
    for device in lan:
        device.auto = AutoVoter(2)
    lan.play_on().until(lambda: lan[1].told(Returned))
    assert lan[1].told(SeedLost) == [SeedLost(1)]
    play_another_deal(lan)


def after_the_end_without(number):
    lan = mid_trick(target=5)
    vote(lan, leave(lan, number))
    return lan.play_on().finish()


def test_a_device_that_returns_after_the_end_gets_the_record_from_any_that_still_runs():
    lan = after_the_end_without(1)
    leave(lan, 0, 2)
    lan[1].start().auto = AutoVoter(1)
    assert lan.finish()[1].verify().finished and lan[1].log.head == lan[3].log.head


def test_with_nobody_left_it_makes_no_second_ending():
    lan = after_the_end_without(1)
    leave(lan, 0, 2, 3)
    lan[1].start().auto = AutoVoter(1)
    with pytest.raises(MayBeOver):
        lan.wait(GIVE_UP + 5)
    assert len(lan[1].log.tables) == 1
