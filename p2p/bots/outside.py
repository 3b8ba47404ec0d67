"""`exec:` bots: another program reads a view as a line of JSON, and answers with a move."""

import json
import shlex
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread

from p2p.bots.bot import BotFailed
from p2p.bots.child_process import ChildProcess
from p2p.engine import Unreadable, View, parse_move
from p2p.text import clean

DECISION_TIMEOUT = 10.0  # seconds for one decision
GRACE = 0.5  # seconds to leave by itself once its input has ended
LONGEST_LINE = 1024


def split_command(command: str) -> list[str]:
    """Split as a shell would. Raises `ValueError` for a quote left open."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # a backslash there is part of a path
    return list(words)


class OutsideBot:
    """A bot that is another program, spoken to through pipes.

    Threads do all the reading and writing: Windows cannot wait on a pipe with a time limit.
    """

    def __init__(self, command: str, patience: float = DECISION_TIMEOUT) -> None:
        self._name = f"The bot `{clean(command, 80)}`"
        self._patience = patience
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._last_words = ""
        self._closed, self._closing = False, Lock()
        try:
            self._child = ChildProcess(split_command(command))
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise BotFailed(f"{self._name} could not be started: {reason}.") from None
        self._process = self._child.process
        self._listener = Thread(target=self._keep_last_words, daemon=True)
        self._listener.start()
        Thread(target=self._converse, daemon=True).start()

    def choose(self, view: View) -> str:
        try:
            return self._move(self._ask(view), view)
        except BotFailed:
            self.close()  # or a late answer would be taken for the next one
            raise

    def close(self) -> None:
        with self._closing:
            if not self._closed:
                self._closed = True
                self._questions.put(b"")
                self._answers.put(b"")
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(GRACE)
                self._child.kill()  # even if it has left by itself, since its children may not have

    def _ask(self, view: View) -> bytes:
        line = b""
        if not self._closed:
            self._questions.put(json.dumps(view.to_json(), separators=(",", ":")).encode() + b"\n")
            try:
                line = self._answers.get(timeout=self._patience)
            except Empty:
                raise BotFailed(
                    f"{self._name} took over {self._patience:g} s to answer. Does it flush each line?"
                ) from None
        if line:
            return line
        if self._closed:
            raise BotFailed(f"{self._name} has been stopped.")
        self._listener.join(GRACE)
        said = f" It last said: {self._last_words}" if self._last_words else ""
        raise BotFailed(f"{self._name} ended without answering.{said}")

    def _move(self, line: bytes, view: View) -> str:
        if len(line) > LONGEST_LINE:
            raise BotFailed(f"{self._name} answered with a line of over {LONGEST_LINE} bytes.")
        text = line.decode("utf-8-sig", errors="replace")
        answered = f"{self._name} answered {clean(text, 60) or 'with an empty line'}"
        try:
            answer = json.loads(text)
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, str):
            raise BotFailed(f'{answered}, but a move is a JSON string, like "{view.legal[0]}".')
        with suppress(Unreadable):
            if (move := parse_move(answer)) in view.legal:
                return move
        raise BotFailed(f"{answered}, which is illegal. The legal moves were {', '.join(view.legal)}.")

    def _converse(self) -> None:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError), self._process.stdout as mouth, self._process.stdin as ear:
            while question := self._questions.get():
                ear.write(question)
                ear.flush()
                self._answers.put(mouth.readline(LONGEST_LINE + 1))
        self._answers.put(b"")

    def _keep_last_words(self) -> None:
        """Drain its stderr, which would otherwise scribble on the screen or fill up and stall it."""
        assert self._process.stderr
        with suppress(OSError), self._process.stderr as stream:
            while line := stream.readline(LONGEST_LINE):
                self._last_words = clean(line.decode(errors="replace"), 200) or self._last_words
