"""Records that are whole, cut short, damaged or rearranged, and a peer's hostile bytes."""

from random import Random

import pytest
from msgspec.structs import replace

from p2p.table.record import MAX_RECORD, NewerFormat, Record, framed, header
from p2p.table.steps import Shuffle
from p2p.table.table import MAX_EARLY
from p2p.table.verify import TooLarge, check, check_on_every_core, verify
from p2p.wire import pack
from tests.table.arithmetic import shared_arithmetic
from tests.table.cheating import Accomplice, honest_match, honestly, just_before, signed
from tests.table.lan import Lan

HEADER = header()


@pytest.fixture(scope="module")
def record():
    with shared_arithmetic():
        return Lan(owners=(0, 1, 0, 1), target=2).start().finish()[0].record


@pytest.fixture(scope="module")
def frames(record):
    return list(Record(record).frames())


def blames_nobody(report):
    return report.problem is not None and report.problem.seats == ()


def test_a_whole_record_is_finished(record):
    assert check(record).finished


def test_a_record_cut_at_any_entry_is_unfinished_and_blames_nobody(frames):
    for length in [*range(0, len(frames), 5), len(frames) - 1]:
        report = check(HEADER + framed(frames[:length]))
        assert not report.finished and not report.problem


@pytest.mark.parametrize("tail", [b"\0", b"\0\0\1\0half", bytes(4096)])
def test_a_torn_tail_is_unfinished(record, tail):
    report = check(record + tail)
    assert report.torn and not report.finished and not report.problem


def test_no_changed_byte_passes_or_blames_anyone(record, frames):
    luck = Random(0)
    start_and_end = [*range(len(HEADER) + len(frames[0]) + 400), *range(len(record) - 12, len(record))]
    for at in start_and_end + luck.sample(range(len(record)), 25):
        changed = record[:at] + bytes([record[at] ^ luck.randrange(1, 256)]) + record[at + 1 :]
        try:
            report = check(changed)
        except NewerFormat:
            assert at == len(HEADER) - 2
        else:
            assert not report.finished and (report.torn or blames_nobody(report))


def test_rearranging_honest_entries_gets_nobody_blamed(frames):
    luck = Random(1)
    for _ in range(12):
        changed, (one, other) = list(frames), sorted(luck.sample(range(1, len(frames)), 2))
        changed.insert(other, changed[one]) if luck.random() < 0.5 else changed.pop(one)
        assert blames_nobody(check(HEADER + framed(changed)))


def test_another_encoding_of_an_entry_is_not_that_entry(frames):
    longer = b"\xdc\x00\x03" + frames[1][1:]  # the same array of three, behind a wider length
    assert blames_nobody(check(HEADER + framed([frames[0], longer, *frames[2:]])))


@pytest.mark.parametrize("junk", [b"", b"hello", HEADER + b"\xff" * 99, HEADER + framed([b"\x91" * 60_000])])
def test_junk_is_broken(junk):
    assert blames_nobody(check(junk))


def test_a_huge_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge").open("wb") as file:
        file.truncate(16 * MAX_RECORD)
    with pytest.raises(TooLarge):
        verify(path)


def test_a_newer_record_is_refused_as_newer(record):
    with pytest.raises(NewerFormat):
        check(record.replace(HEADER, b"fourhand record 4\n"))


def test_replayed_foreign_and_mangled_frames_change_nothing_at_a_live_table():
    lan, luck = Lan(seed=7, target=2).start(), Random(2)
    lan.pause_when(lambda view: view.state.tricks)
    real = [data for device in lan for data in dict.fromkeys(device.sent)]
    foreign = [pack(item) for item in honest_match("all-fours", 0)[0].items]
    mangled = [bytearray(data[: luck.choice([None, None, 40])]) for data in luck.choices(real, k=3000)]
    for data in mangled:
        data[luck.randrange(min(len(data), 120))] = luck.randrange(256)
    head = lan[0].log.head
    for data in [*real, *foreign, *map(bytes, mangled), *(luck.randbytes(n) for n in range(200))]:
        lan[0].table.receive(data, lan[1].key, lan.now)
    assert lan[0].log.head == head
    assert lan.play_on().finish()[0].verify().finished


def test_entries_from_the_future_do_not_pile_up():
    lan = Lan().start()
    lan.pause_when(lambda view: True)
    for ahead in range(1, 300):
        lan[0].table.receive(
            pack(signed(lan[1].table, None, step=lan[1].log.step + ahead)), lan[1].key, lan.now
        )
    assert [len(entries) for entries in lan[0].table._early.values()] == [MAX_EARLY]


def test_a_forgery_that_everyone_built_on_is_found_on_every_core_too():
    def forge(table, step):
        real = honestly(table, step)
        return replace(real, proof=real.proof[32:] + real.proof[:32])

    lan = just_before("all-fours", Shuffle, 1)
    for device in lan:
        device.start(Accomplice)
    forgery = signed(lan[1].table, forge(lan[1].table, lan[1].log.awaited))
    for device in lan:
        device.table.receive(pack(forgery), lan[1].key, lan.now)
    record = lan.finish()[0].record
    assert check(record, proved=True).finished
    assert check_on_every_core(record).problem == check(record).problem and check(record).problem.seats == (
        1,
    )
