"""Run fourhand from this folder, on any system, with nothing but Python.

    python3 start.py [ARGUMENTS]            the game
    python3 start.py --tests [ARGUMENTS]    pytest; -m system runs the tests that need more than Python

The first run fetches uv into .uv, and uv installs what uv.lock names into .venv. Later runs need neither
uv nor the internet. This file keeps to Python 3.9, which is what a Mac comes with: uv fetches a newer one.
"""

from __future__ import annotations

import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen
from zipfile import ZipFile

HERE = Path(__file__).resolve().parent
LOCK, VENV = HERE / "uv.lock", HERE / ".venv"
INSTALLED_LOCK = VENV / "installed.lock"  # a copy of the lock, as it was at the last install
EXE = ".exe" if sys.platform == "win32" else ""
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / f"python{EXE}"
OWN_UV = HERE / ".uv" / "bin" / f"uv{EXE}"
OLDEST_UV = (0, 9)  # an older one does not understand all of pyproject.toml


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["--tests"]
    if testing or not is_up_to_date():
        try:
            install(testing)
        except (OSError, subprocess.CalledProcessError) as error:
            why = error if isinstance(error, OSError) else "the reason is above"
            print(f"Cannot install fourhand's libraries: {why}.", file=sys.stderr)
            if not (PYTHON.exists() and (PROGRAMS / f"{'pytest' if testing else 'fourhand'}{EXE}").exists()):
                print("The first run needs the internet.", file=sys.stderr)
                return 1
            print("Going on with those that were installed before.", file=sys.stderr)
    if testing:
        os.chdir(HERE)
    return run("pytest", ["-m", "not system", *arguments[1:]]) if testing else run("cli", arguments)


def run(module: str, arguments: list[str]) -> int:
    """Run a module on the source beside this file, since .venv names the place where it was made."""
    for variable, first in (("PATH", PROGRAMS), ("PYTHONPATH", HERE)):
        os.environ[variable] = os.pathsep.join(filter(None, [str(first), os.environ.get(variable)]))
    command = [str(PYTHON), "-P", "-m", module, *arguments]  # -P: a `cli` in the current folder is not ours
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the game hears Ctrl-C too, and decides what it means
    return subprocess.call(command)


def is_up_to_date() -> bool:
    """Whether .venv was installed from the lock as it is now."""
    return PYTHON.exists() and INSTALLED_LOCK.exists() and INSTALLED_LOCK.read_bytes() == LOCK.read_bytes()


def install(with_tests: bool) -> None:
    """Have uv bring .venv into line with the lock, and keep a copy of that lock."""
    command = [find_uv(), "sync", "--frozen", "--inexact", "--project", str(HERE)]
    environment = os.environ | {"UV_PROJECT_ENVIRONMENT": str(VENV)}
    environment.pop("VIRTUAL_ENV", None)  # or uv warns that it is not using that one
    subprocess.run(command + ([] if with_tests else ["--no-dev"]), env=environment, check=True)
    shutil.copyfile(LOCK, INSTALLED_LOCK)


def find_uv() -> str:
    """This computer's uv if it is new enough, or else our own."""
    for uv in (shutil.which("uv"), str(OWN_UV)):
        if uv and version_of(uv) >= OLDEST_UV:
            return uv
    print("Fetching uv, for the first run only.", file=sys.stderr)
    OWN_UV.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=OWN_UV.parent) as folder:
        draft = Path(folder, OWN_UV.name)
        with ZipFile(fetch_wheel(Path(folder))) as wheel:
            (name,) = (name for name in wheel.namelist() if name.endswith(f"/scripts/{OWN_UV.name}"))
            draft.write_bytes(wheel.read(name))
        draft.chmod(0o755)
        draft.replace(OWN_UV)
    return str(OWN_UV)


def version_of(uv: str) -> tuple[int, ...]:
    """The first two numbers of that uv's version, or none if it does not run."""
    try:
        said = subprocess.run([uv, "--version"], capture_output=True).stdout
    except OSError:
        return ()
    return tuple(map(int, re.findall(rb"\d+", said)[:2]))


def fetch_wheel(folder: Path) -> Path:
    """Download uv's wheel, and check it against the lock's hash.

    pip knows this computer's platform, proxy and certificates, but stock Debian has none.
    """
    ((version, entry),) = re.findall(
        r'(?s)\nname = "uv"\nversion = "(.+?)"(.+?)\n\]', LOCK.read_text("utf-8")
    )
    hashes = dict(re.findall(r'"(\S+\.whl)", hash = "sha256:(\w+)"', entry))
    if find_spec("pip"):
        wanted = " ".join([f"uv=={version}", *(f"--hash=sha256:{each}" for each in hashes.values())])
        (requirements := folder / "uv.txt").write_text(wanted, "utf-8")
        download = [
            "download",
            "-q",
            "--disable-pip-version-check",
            "--only-binary=:all:",
            "--require-hashes",
        ]
        subprocess.run([sys.executable, "-m", "pip", *download, "-r", requirements, "-d", folder], check=True)
        return next(folder.glob("*.whl"))
    # The musl build is static, so it runs on any Linux.
    url = next((url for url in hashes if re.search(rf"musllinux\S+_{platform.machine()}\.whl", url)), None)
    if sys.platform != "linux" or not url:
        raise OSError("this Python has no pip; install pip, or uv itself")
    with urlopen(url, timeout=60) as reply:
        data = reply.read()
    if hashlib.sha256(data).hexdigest() != hashes[url]:
        raise OSError("the download of uv is not the file that uv.lock names")
    (path := folder / "uv.whl").write_bytes(data)
    return path


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
