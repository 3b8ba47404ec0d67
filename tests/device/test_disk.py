import errno
import os
import sys
from threading import Timer
from types import SimpleNamespace

import pytest

from p2p.device import disk

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only on Windows is a file in the way")


@on_windows
def test_a_scanner_that_holds_a_file_for_a_moment_is_waited_for(tmp_path):
    disk.replace(path := tmp_path / "secrets", b"old")
    Timer(0.3, path.open("rb").close).start()
    disk.replace(path, b"new")
    assert path.read_bytes() == b"new"
    Timer(0.3, path.open("rb").close).start()
    disk.remove(path)
    assert not list(tmp_path.iterdir())


def test_a_folder_is_discarded_though_a_scanner_has_a_file_open_or_it_is_already_gone(tmp_path):
    disk.make_folder(folder := tmp_path / "private")
    disk.replace(folder / "secrets", b"old")
    Timer(0.3, (folder / "secrets").open("rb").close).start()
    for _ in range(2):
        disk.discard_folder(folder)
        assert not folder.exists()


@on_windows
def test_one_that_never_lets_go_is_an_error_and_the_old_file_is_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "LOCKED_FILE_TIMEOUT", 0.1)
    disk.replace(path := tmp_path / "secrets", b"old")
    with path.open("rb"), pytest.raises(disk.CannotStore):
        disk.replace(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(("supported", "expected"), [(True, ["full"]), (False, ["fsync"])])
def test_macos_is_asked_to_flush_the_drive_itself(tmp_path, monkeypatch, supported, expected):
    def fcntl(handle, request):
        if not supported:
            raise OSError(errno.ENOTSUP, "a network volume")
        asked.append(request)

    asked = []
    (path := tmp_path / "record").touch()
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        mac.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
        mac.setattr(os, "fsync", lambda handle: asked.append("fsync"))
        disk.append(path, b"signed", sync=True)
    assert asked == expected and path.read_bytes() == b"signed"
