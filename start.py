"""Run fourhand from this folder, on any system, with nothing but Python.

    python3 start.py [ARGUMENTS]            the game
    python3 start.py --tests [ARGUMENTS]    pytest

The first run fetches uv into .uv, and uv installs what uv.lock names into .venv. Later runs need no internet.
This file keeps to Python 3.9, which is what a Mac comes with: uv then fetches a newer one.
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
OWN_UV = HERE / ".uv" / "bin" / ("uv.exe" if sys.platform == "win32" else "uv")


def main(arguments: list[str]) -> int:
    try:
        uv = shutil.which("uv") or own_uv()
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"Cannot fetch uv ({error}).\nThe first run needs the internet.", file=sys.stderr)
        return 1
    command = [uv, "run", "--frozen", "--project", str(HERE)]
    if arguments[:1] == ["--tests"]:
        os.chdir(HERE)
        command += ["pytest", *arguments[1:]]
    else:
        command += ["--no-dev", "fourhand", *arguments]
    if sys.platform != "win32":
        os.execv(uv, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the game hears Ctrl-C too, and decides what it means
    return subprocess.call(command)


def own_uv() -> str:
    if not OWN_UV.exists():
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


def fetch_wheel(folder: Path) -> Path:
    """By pip, which knows this computer's platform, proxy and certificates. Stock Debian has none."""
    lock = (HERE / "uv.lock").read_text(encoding="utf-8")
    if find_spec("pip"):
        (version,) = re.findall(r'name = "uv"\nversion = "(.+)"', lock)
        download = ["download", "-q", "--disable-pip-version-check", "--only-binary=:all:", "-d", str(folder)]
        subprocess.run([sys.executable, "-m", "pip", *download, f"uv=={version}"], check=True)
        return next(folder.glob("*.whl"))
    # The musl build is static, so it runs on any Linux.
    wheel = re.search(rf'"(\S+/uv-\S+musllinux\S+_{platform.machine()}\.whl)", hash = "sha256:(\w+)"', lock)
    if sys.platform != "linux" or not wheel:
        raise OSError("this Python has no pip; install pip, or uv itself")
    with urlopen(wheel[1], timeout=60) as reply:
        data = reply.read()
    if hashlib.sha256(data).hexdigest() != wheel[2]:
        raise OSError("the download is not the file that uv.lock names")
    (path := folder / "uv.whl").write_bytes(data)
    return path


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
