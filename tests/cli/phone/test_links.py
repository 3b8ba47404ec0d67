import asyncio
import os
import stat
import threading
from pathlib import Path

import pytest

from cli.failure import Failure
from cli.menus.web_page import SAVED_PHONES as FILE
from cli.phone.links import GuestLink, LinkFile, SavedLinks, digest, is_secret, new_secret
from p2p.device import disk
from tests.cli.phone.fake_phones import async_test, laptop

SAMPLES = Path(__file__).parents[2] / "samples"
SAMPLE = (SAMPLES / FILE).read_text(encoding="utf-8")


def stored(folder, text):
    (folder / FILE).write_text(text, encoding="utf-8", newline="")
    return SavedLinks.load(folder / FILE)


def save(links, folder):
    async def write():
        (file := LinkFile(folder / FILE)).save(links)
        await file.flush()

    asyncio.run(write())


def test_version_1_opens_whole(tmp_path):
    links = stored(tmp_path, SAMPLE)
    assert (links.address, links.port, links.room) == ("192.168.1.20", 43211, None)
    assert links.guests == {
        1: GuestLink("k7mq2xw9hd4tcb3e", digest("0" * 32)),
        3: GuestLink("pz5vn8rfa6gyu2js"),
    }
    save(links, tmp_path)
    assert SavedLinks.load(tmp_path / FILE) == links


def test_version_2_is_read_and_written_back_the_same(tmp_path):
    sample = (SAMPLES / "phones-2.json").read_text(encoding="utf-8")
    links = stored(tmp_path, sample)
    assert links.room == "w3ne8hq5tzc7ymkd" and links.guests[2].claim == digest("0" * 32)
    assert links.guests[2].walked_in
    save(links, tmp_path)
    assert (tmp_path / FILE).read_text(encoding="utf-8") == sample.strip()


def test_a_file_that_an_editor_has_saved_reads_the_same(tmp_path):
    assert stored(tmp_path, "\ufeff\r\n" + SAMPLE.replace(",", ",\r\n")) == stored(tmp_path, SAMPLE)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_only_the_owner_can_read_the_links(tmp_path):
    save(stored(tmp_path, SAMPLE), tmp_path)
    assert stat.S_IMODE((tmp_path / FILE).stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 3, "all": "changed"}', "a newer fourhand wrote it"),
        (SAMPLE[:60], "truncated"),
        (SAMPLE.replace("43211", "99999"), "port"),
        (SAMPLE.replace("k7mq2xw9hd4tcb3e", "short"), "secret"),
        ('{"a":' + "[" * 4000, "Cannot read"),
    ],
    ids=["newer", "torn", "port", "secret", "nested"],
)
def test_a_file_that_cannot_be_used_is_explained_and_left_alone(tmp_path, text, cause):
    with pytest.raises(Failure, match=cause) as failure:
        stored(tmp_path, text)
    assert FILE in str(failure.value)
    assert (tmp_path / FILE).read_text(encoding="utf-8") == text


@async_test
async def test_guests_sit_down_while_the_disk_is_stuck_and_their_claims_are_stored_after(monkeypatch):
    def stuck(path, data, **how):
        assert threading.current_thread() is not threading.main_thread()
        freed.wait()
        replace(path, data, **how)

    freed, replace = threading.Event(), disk.replace
    async with laptop(running=False) as room:
        monkeypatch.setattr(disk, "replace", stuck)
        try:
            await room.sit()
            room.phones.new_link(1)
            second = await room.sit()
            assert SavedLinks.load(room.match.private / FILE).guests[1].claim is None
        finally:
            freed.set()
    assert SavedLinks.load(room.match.private / FILE).guests[1].claim == digest(second.token)


def test_a_secret_may_be_typed_in_capitals_but_not_in_part():
    secret = new_secret()
    assert is_secret(secret.upper(), secret)
    assert not is_secret(secret[:-1], secret) and not is_secret(new_secret(), secret)
    assert not is_secret("", None)
