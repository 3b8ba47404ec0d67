"""A match on real links and real files."""

import asyncio
import errno
import os
import shutil
import sys
from pathlib import Path

import pytest

from p2p.device import disk
from p2p.device.disk import CannotStore
from p2p.device.events import Asked, BotReplaced, Questions, Vote, Waiting
from p2p.device.fair_match import RecordFull
from p2p.device.home import Home
from p2p.device.loading import Damaged
from p2p.device.players import Player
from p2p.device.storage import AlreadyRunning
from p2p.engine import IllegalMove, choose_rules
from p2p.table.events import DealOver, Dealt, Dropped, Left, MatchOver, Moved, Said, WalkedOut
from p2p.table.messages import Gossip, SignedEntry
from p2p.table.record import NewerFormat
from p2p.table.seating import Candidate
from p2p.table.steps import Reveal
from p2p.table.verify import verify
from p2p.wire import Malformed, unpack
from tests.device.loopback import OPEN, auto_player, on_loopback, until

SAMPLES = Path(__file__).parents[1] / "samples"
BOTS = [Player("bot", f"Bot {seat}", "easy") for seat in (1, 2, 3)]


def told(match, kind):
    return [event for event in match.told if isinstance(event, kind)]


async def paused(tables, copy=None):
    """A solo match, closed while it waits for its player's second move."""
    match = await tables.solo(
        choose_rules("hokm", None, {"target": 1}), [Player("human", "Asha"), *BOTS], copy
    )
    running = asyncio.create_task(match.run())
    await until(lambda: told(match, Asked))
    match.play(0, told(match, Asked)[0].view.legal[0])
    await until(lambda: len(told(match, Asked)) == 2)
    running.cancel()
    await match.close()
    return match


async def resumed(tables, **options):
    return await tables.resume(Home().resumable()[0], **options)


@on_loopback
async def test_a_solo_match_resumes_at_the_same_turn_with_the_same_cards(tables):
    first = await paused(tables)
    match = await resumed(tables)
    running = asyncio.create_task(match.run())
    await until(lambda: told(match, Asked))
    assert told(match, Asked) == told(first, Asked)[-1:] and not match.mended
    with pytest.raises(IllegalMove, match="not your turn"):
        match.play(1, "AS")
    match.give_to_bot(0)
    await running
    assert verify(match.record).finished


@on_loopback
async def test_secrets_are_the_owners_alone_and_go_when_the_match_ends(tables, home):
    first = await paused(tables)
    if sys.platform != "win32":
        assert not any(path.stat().st_mode & 0o077 for path in [first.private, *first.private.iterdir()])
    assert [unfinished.table_id for unfinished in Home().unfinished()] == [first.table_id]
    await (await resumed(tables, auto="easy")).run()
    assert [path for path in home.rglob("*") if path.is_file()] == [first.record]
    assert not Home().resumable()


@on_loopback
async def test_two_programs_cannot_run_one_seat(tables):
    await paused(tables)
    await resumed(tables)
    with pytest.raises(AlreadyRunning):
        await resumed(tables)


@on_loopback
async def test_a_table_is_named_by_the_start_of_its_id_or_by_its_fingerprint(tables):
    older, _ = await paused(tables), await paused(tables)
    for typed in (older.table_id, older.table_id[:8].upper(), older.fingerprint):
        assert Home().resumable(typed) == [older.record]


@pytest.mark.parametrize(
    "tear",
    [
        lambda data: data[:-7],
        lambda data: data[:-7] + bytes(7),
        lambda data: data + bytes(600),
        lambda data: data + b"\xff" * 9,
    ],
    ids=["cut", "unfilled", "zeros", "junk"],
)
@on_loopback
async def test_a_torn_last_write_is_left_out(tables, tear):
    record = (await paused(tables)).record
    record.write_bytes(tear(record.read_bytes()))
    match = await resumed(tables, auto="easy")
    await match.run()
    assert match.mended and verify(record).finished


@pytest.mark.parametrize("damaged", ["record", "secrets"])
@on_loopback
async def test_other_damage_is_refused_and_the_files_are_left_alone(tables, damaged):
    first = await paused(tables)
    path = first.record if damaged == "record" else first.private / "secrets"
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)
    with pytest.raises(Damaged):
        await tables.local(bytes(32), networked=False).resume(first.record)
    assert path.read_bytes() == data


@on_loopback
async def test_a_full_disk_stops_the_device_before_it_sends_and_resume_carries_on(tables, monkeypatch):
    host = await tables.host(auto_player("Asha"), OPEN, auto_player("Cy"), auto_player("Di"))
    mine, theirs = await tables.begin(host, await tables.join(host, auto_player("Bo")))
    write = disk._write

    def nearly_full(path, data, *how, **options):
        if path == mine.record.resolve() and len(data) > 10_000 and options.get("sync"):  # its shuffle
            write(path, data[:5000], *how)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        write(path, data, *how, **options)

    monkeypatch.setattr(disk, "_write", nearly_full)
    running = asyncio.create_task(theirs.run())
    with pytest.raises(CannotStore):
        await mine.run()
    await mine.close()
    monkeypatch.setattr(disk, "_write", write)
    await asyncio.gather((await tables.resume(mine.record, auto="easy")).run(), running)
    assert verify(mine.record).finished and verify(theirs.record).finished


@on_loopback
async def test_the_copy_of_the_record_is_kept_up_and_its_loss_stops_nothing(tables, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    first = await paused(tables, stick / "copy")
    assert (stick / "copy").read_bytes() == first.record.read_bytes()
    shutil.rmtree(stick)
    match = await resumed(tables, auto="easy")
    await match.run()
    assert match.lost_copy == str(stick / "copy") and verify(first.record).finished


@on_loopback
async def test_people_vote_to_go_on_without_someone_who_walked_out(tables):
    host = await tables.host(Player("human", "Asha"), OPEN, OPEN, Player("human", "Di"), target=14)
    guests = [await tables.seated(host, Player("human", name)) for name in ("Bo", "Cy")]
    asha, bo, cy = matches = await tables.begin(host, *guests)
    for match in matches:
        match.start()
    await until(lambda: any(told(match, Asked) for match in matches))
    bo.leave_now()
    await bo.close()
    await until(lambda: told(asha, Waiting) and told(cy, Waiting))
    (waiting,) = told(asha, Waiting)
    assert waiting.gone == (1,) and told(asha, WalkedOut) and Home().is_unfinished(bo.record)
    asha.propose(redeal=True)
    await until(lambda: told(cy, Questions))
    cy.vote(False)
    await until(lambda: told(asha, Questions)[-1].refused_by == (2,))
    asha.propose(redeal=False)
    await until(
        lambda: told(cy, Questions)[-1].vote == Vote((1,), True, waiting.score, waiting.after_forfeit)
    )
    cy.vote(True)
    await until(lambda: told(asha, DealOver))
    assert told(asha, Dropped) == [Dropped(1, (1,), (0, 2, 3))]
    assert told(asha, DealOver)[0].state.score == waiting.after_forfeit != waiting.score
    assert asha.told.index(told(asha, Dropped)[0]) < asha.told.index(Waiting(())), "nobody came back"


@on_loopback
async def test_a_bot_is_run_by_its_partners_device(tables):
    host = await tables.host(auto_player("Asha"), OPEN, *BOTS[1:])
    asha, bo = await tables.begin(host, await tables.join(host, auto_player("Bo")))
    await asyncio.gather(asha.run(), bo.run())
    assert (list(asha.players), list(bo.players)) == ([0, 2], [1, 3])
    assert all(event.hands.keys() == {0, 2} for event in told(asha, Dealt))
    bo.say(1, "again?")
    await until(lambda: Said(1, "again?") in asha.told)


@on_loopback
async def test_an_onlooker_takes_a_leavers_seat_and_every_record_is_the_one_match(tables):
    host = await tables.host(auto_player("Asha"), OPEN, *BOTS[1:], target=20)
    asha, bo = await tables.begin(host, await tables.join(host, auto_player("Bo")))
    ed = await tables.onlooker(asha)
    for match in (asha, bo, ed):
        match.set_queue([Candidate(ed._table.me.id.key, "Ed", "human")], {"Ed": auto_player("Ed")})
    ed.start()
    running = asyncio.gather(asha.run(), bo.run(), ed.run())
    await until(lambda: ed.caught_up and bo._table.seating.queue)
    bo.leave_after_deal([1])
    await running
    assert told(asha, Left) and ed.names[1] == "Ed" and (list(ed.players), list(bo.players)) == ([1, 3], [])
    assert len(told(ed, MatchOver)) == 1 and asha.outcome == ed.outcome and ed.outcome.people[1] == "Bo"
    await asyncio.gather(asha.close(), bo.close(), ed.close())
    assert verify(ed.record).agreed and not Home().unfinished()


@on_loopback
async def test_a_closed_match_is_served_from_its_record(tables):
    host = await tables.host(auto_player("Asha"), OPEN, *BOTS[1:])
    asha, bo = await tables.begin(host, await tables.join(host, auto_player("Bo")))
    await asyncio.gather(asha.run(), bo.run())
    await asyncio.gather(asha.close(), bo.close())
    late = await tables.onlooker(asha)
    await late.run()
    assert late.outcome == asha.outcome and told(late, Moved) == told(asha, Moved)


@on_loopback
async def test_a_charter_that_was_played_is_never_signed_again_even_if_its_record_has_gone(tables):
    host = await tables.host(auto_player("Asha"), *BOTS)
    (first,) = await tables.begin(host)
    await first.run()
    await first.close()
    first.record.unlink()
    with pytest.raises(Malformed):
        await tables.local(host.secrets.identity).begin(first.charter, os.urandom(32), host.players)


@on_loopback
async def test_a_match_stops_cleanly_before_its_record_is_too_large_to_read(tables, monkeypatch):
    monkeypatch.setattr("p2p.table.table.FULL", 50_000)
    match = await tables.solo(choose_rules("kot", None, {"target": 99}), [auto_player("Asha"), *BOTS])
    with pytest.raises(RecordFull):
        await match.run()
    await match.close()
    report = verify(match.record)
    assert not report.problem and all(deal.deck for deal in report.deals) and not Home().unfinished()


@on_loopback
async def test_easy_takes_over_from_an_outside_bot_that_dies_at_a_network_table(tables):
    dying = Player("bot", "Bo", f'exec:"{sys.executable}" -c pass')
    host = await tables.host(auto_player("Asha"), OPEN, auto_player("Cy"), auto_player("Di"), target=5)
    matches = await tables.begin(host, await tables.join(host, dying))
    await asyncio.gather(*(match.run() for match in matches))
    assert [event.seat for event in told(matches[1], BotReplaced)] == [1]


@pytest.mark.parametrize("sample", ["unfinished-1", "unfinished-2", "unfinished-3"])
@on_loopback
async def test_an_unfinished_match_of_each_format_resumes(tables, home, sample):
    shutil.copytree(SAMPLES / sample, home)
    match = await resumed(tables, auto="easy")
    await match.run()
    assert match.names[0] == "Asha" and verify(match.record).finished


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")], ids=["deleted", "empty"])
@on_loopback
async def test_a_lost_record_is_written_again_entry_for_entry(tables, home, lose):
    shutil.copytree(SAMPLES / "unfinished-2", home)
    (record,) = home.glob("records/*")
    before = record.read_bytes()
    lose(record)
    await (await resumed(tables, auto="easy")).run()
    assert (
        record.read_bytes().startswith(before.replace(b"record 2", b"record 3")) and verify(record).finished
    )


@on_loopback
async def test_an_unfinished_match_of_a_newer_format_is_refused_as_newer(tables, home):
    shutil.copytree(SAMPLES / "unfinished-1", home)
    (secrets,) = home.rglob("secrets")
    secrets.write_bytes(secrets.read_bytes().replace(b"fourhand secrets 1", b"fourhand secrets 4"))
    with pytest.raises(NewerFormat):
        await resumed(tables)


@on_loopback
async def test_a_device_that_dies_with_its_last_seed_unsent_can_still_deliver_it(tables):
    host = await tables.host(auto_player("Asha"), OPEN, auto_player("Cy"), auto_player("Di"))
    asha, bo = await tables.begin(host, await tables.join(host, auto_player("Bo")))
    carry = asha.connection.carry

    def is_a_seed(data, step):
        message = unpack(data, Gossip)
        return isinstance(message, SignedEntry) and message.peek().step == step

    def fail_at_the_end(output, table, saved):
        if isinstance(table.log.awaited, Reveal) and max(table.log.flow.score) >= 2:
            output.sends = [send for send in output.sends if not is_a_seed(send[1], table.log.step)]
        if table.log.ended:
            raise SystemError("the battery is flat")
        carry(output, table, saved)

    asha.connection.carry = fail_at_the_end
    running = asyncio.create_task(bo.run())
    with pytest.raises(SystemError):
        await asha.run()
    await asha.close()
    assert not told(bo, MatchOver)
    await asyncio.gather((await tables.resume(asha.record, auto="easy")).run(), running)
    assert verify(bo.record).finished
