"""Each release's own program, taken from this repository's history, beside the present one."""

import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from tests.lan.lab import Program

RELEASES = ("a9e47ae", "0f72ffc")
ROOT = Path(__file__).parents[2]
RUN = "import sys; sys.path.insert(0, sys.argv.pop(1)); from cli.main import main; sys.exit(main())"


@pytest.fixture(scope="session", params=RELEASES)
def release(request, tmp_path_factory):
    try:
        command = ["git", "archive", "--format=zip", request.param, "cli", "p2p"]
        archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"this copy has no commit {request.param} in its history")
    folder = tmp_path_factory.mktemp("release")
    ZipFile(BytesIO(archive)).extractall(folder)
    return folder


@pytest.fixture
def fourhand(release, tmp_path):
    """`fourhand.old(home, arguments…)` and `fourhand.new(…)` each start a `--json` program on loopback."""

    def start(source, home, *arguments):
        options = ["--json", "--interface", "127.0.0.1", "--no-mdns"]
        command = [sys.executable, "-c", RUN, source, *arguments, *options]
        program = Program(list(map(str, command)), tmp_path / home)
        running.callback(program.kill)
        return program

    with ExitStack() as running:
        yield SimpleNamespace(old=partial(start, release), new=partial(start, ROOT))
