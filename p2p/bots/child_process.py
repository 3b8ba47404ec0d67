"""Starting another program so that it and all its children end with this one, even if this one is killed."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_PIPE = subprocess.PIPE

# Either way it gets a process group of its own, so that a Ctrl-C which the player takes back spares it.
if sys.platform == "win32":
    import ctypes
    import struct
    from ctypes.wintypes import HANDLE

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE
    _CREATE_SUSPENDED, _PROCESS_ALL_ACCESS = 0x4, 0x1FFFFF
    _EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000
    _LIMITS_SIZE = 144 if sys.maxsize > 2**32 else 112  # of a JOBOBJECT_EXTENDED_LIMIT_INFORMATION

    class ChildProcess:
        """A program that ends with this one.

        It runs in a job object, whose members Windows ends when its handle closes. Raises `OSError`.
        """

        def __init__(self, words: list[str]) -> None:
            found = shutil.which(words[0]) or ""
            if found.lower().endswith((".cmd", ".bat")):  # by itself, Windows looks only for an .exe
                words = [str(Path(found).absolute()), *words[1:]]
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | _CREATE_SUSPENDED  # until it is in the job
            self.process = subprocess.Popen(
                words, stdin=_PIPE, stdout=_PIPE, stderr=_PIPE, creationflags=flags
            )
            self._job = HANDLE(_kernel.CreateJobObjectW(None, None))
            limits = struct.pack("16xI", _KILL_ON_JOB_CLOSE).ljust(_LIMITS_SIZE, b"\0")
            _kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, limits, len(limits))
            handle = HANDLE(_kernel.OpenProcess(_PROCESS_ALL_ACCESS, False, self.process.pid))
            _kernel.AssignProcessToJobObject(self._job, handle)
            ctypes.windll.ntdll.NtResumeProcess(handle)
            _kernel.CloseHandle(handle)

        def kill(self) -> None:
            """End the program and all its children. Call it once."""
            _kernel.CloseHandle(self._job)
            self.process.kill()
            self.process.wait()

else:

    class ChildProcess:
        """A program that ends with this one.

        A shell waits for a pipe to close, then kills the group. Raises `OSError`.
        """

        def __init__(self, words: list[str]) -> None:
            self.process = subprocess.Popen(
                words, stdin=_PIPE, stdout=_PIPE, stderr=_PIPE, start_new_session=True
            )
            watch = ["/bin/sh", "-c", 'read _; sleep 1; kill -s KILL -- "-$0"', str(self.process.pid)]
            nowhere = subprocess.DEVNULL
            self._watch = subprocess.Popen(
                watch, stdin=_PIPE, stdout=nowhere, stderr=nowhere, start_new_session=True
            )

        def kill(self) -> None:
            """End the program and all its children. Call it once."""
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            with self._watch:
                self._watch.kill()
