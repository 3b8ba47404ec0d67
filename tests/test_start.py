"""start.py, in a tiny project, with a made-up uv. .ci/offline uses the real one."""

import os
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the made-up uv is a shell script")

UV = """#!/bin/sh
[ "$1" = --version ] && echo "uv {version} (made up)" && exit
echo "uv {version} ran" >&2
[ -z "$OFFLINE" ] || exit 2
'{python}' -m venv --without-pip "$UV_PROJECT_ENVIRONMENT" && : >"$UV_PROJECT_ENVIRONMENT/bin/fourhand"
"""
LOCK = """
[[package]]
name = "uv"
version = "0.13.0"
wheels = [
    {{ url = "https://example.invalid/uv-0.13.0-py3-none-any.whl", hash = "sha256:{digest}" }},
]
"""


class Laptop:
    """The project's folder, a uv on the PATH, and another in a wheel that pip can find."""

    def __init__(self, root):
        self.root, self.folder, self.python = root, root / "game", sys.executable
        (self.folder / "cli").mkdir(parents=True)
        (self.folder / "cli" / "__main__.py").write_text("import sys; print(__file__, *sys.argv[1:])")
        shutil.copy(Path(__file__).parents[1] / "start.py", self.folder)
        self.wheel = root / "uv-0.13.0-py3-none-any.whl"
        with ZipFile(self.wheel, "w") as wheel:
            wheel.writestr("uv-0.13.0.data/scripts/uv", UV.format(version="0.13.0", python=sys.executable))
            wheel.writestr("uv-0.13.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: uv\nVersion: 0.13.0")
            wheel.writestr("uv-0.13.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any")
        (self.folder / "uv.lock").write_text(LOCK.format(digest=sha256(self.wheel.read_bytes()).hexdigest()))
        self.have_uv("0.10.2")

    def have_uv(self, version):
        (self.root / "uv").write_text(UV.format(version=version, python=sys.executable))
        (self.root / "uv").chmod(0o755)

    def have_pip(self):
        if subprocess.run([sys.executable, "-m", "venv", self.root / "system"]).returncode:
            pytest.skip("this Python has no ensurepip")
        self.python = self.root / "system" / "bin" / "python"

    def start(self, **variables):
        pip = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(self.root), "PIP_CONFIG_FILE": os.devnull}
        environment = {"PATH": str(self.root), "HOME": str(self.root)} | pip | variables
        command = [self.python, self.folder / "start.py", "rules", "kot"]
        return subprocess.run(command, env=environment, cwd=self.root, capture_output=True, text=True)

    def played(self, done):
        return (done.returncode, done.stdout) == (0, f"{self.folder.resolve()}/cli/__main__.py rules kot\n")


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path)


def test_once_installed_it_starts_without_uv_wherever_the_folder_goes(laptop):
    assert laptop.played(first := laptop.start()) and first.stderr == "uv 0.10.2 ran\n"
    laptop.folder = laptop.folder.rename(laptop.root / "card games")
    (laptop.root / "cli.py").write_text("raise SystemExit('another program')")
    assert laptop.played(later := laptop.start(OFFLINE="1")) and later.stderr == ""


def test_a_new_lock_is_installed_when_it_can_be_and_stops_no_game_until_then(laptop):
    laptop.start()
    with (laptop.folder / "uv.lock").open("a") as lock:
        lock.write("\n# newer\n")
    assert laptop.played(offline := laptop.start(OFFLINE="1")) and "Going on with" in offline.stderr
    assert [laptop.start().stderr for _ in range(2)] == ["uv 0.10.2 ran\n", ""]


def test_a_first_run_with_no_internet_says_that_it_needs_it(laptop):
    done = laptop.start(OFFLINE="1")
    assert done.returncode == 1 and done.stderr.endswith("The first run needs the internet.\n")


def test_an_old_uv_is_passed_over_for_the_wheel_that_the_lock_names_and_for_no_other(laptop):
    laptop.have_uv("0.7.22")
    laptop.have_pip()
    locked = laptop.wheel.read_bytes()
    with ZipFile(laptop.wheel, "a") as wheel:
        wheel.writestr("uv/extra.py", "")
    refused = laptop.start()
    assert refused.returncode == 1 and "DO NOT MATCH THE HASHES" in refused.stderr
    assert " ran" not in refused.stderr
    laptop.wheel.write_bytes(locked)
    assert laptop.played(done := laptop.start()) and done.stderr.endswith("uv 0.13.0 ran\n")
