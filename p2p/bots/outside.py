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
from p2p.i18n import Translatable, _, with_commas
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

    def __init__(self, command: str, timeout: float = DECISION_TIMEOUT) -> None:
        self._command = clean(command, 80)
        self._timeout = timeout
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._last_words = ""
        self._closed, self._closing = False, Lock()
        try:
            self._child = ChildProcess(split_command(command))
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise self._failure(_("The bot `{bot}` could not be started: {reason}."), reason=reason) from None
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
        """The line that it answers a view with. Raises `BotFailed` if none comes."""
        line = b""
        if not self._closed:
            self._questions.put(json.dumps(view.to_json(), separators=(",", ":")).encode() + b"\n")
            try:
                line = self._answers.get(timeout=self._timeout)
            except Empty:
                text = _("The bot `{bot}` took over {seconds} s to answer. Does it flush each line?")
                raise self._failure(text, seconds=f"{self._timeout:g}") from None
        if line:
            return line
        if self._closed:
            raise self._failure(_("The bot `{bot}` has been stopped."))
        self._listener.join(GRACE)
        if self._last_words:
            text = _("The bot `{bot}` ended without answering. It last said: {said}")
            raise self._failure(text, said=self._last_words)
        raise self._failure(_("The bot `{bot}` ended without answering."))

    def _move(self, line: bytes, view: View) -> str:
        """The legal move that an answer names. Raises `BotFailed`."""
        if len(line) > LONGEST_LINE:
            why = _("The bot `{bot}` answered with a line of over {limit} bytes.")
            raise self._failure(why, limit=LONGEST_LINE)
        text = line.decode("utf-8-sig", errors="replace")
        said = clean(text, 60)
        try:
            answer = json.loads(text)
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, str):
            if said:
                why = _('The bot `{bot}` answered {said}, but a move is a JSON string, like "{move}".')
            else:
                why = _(
                    'The bot `{bot}` answered with an empty line, but a move is a JSON string, like "{move}".'
                )
            raise self._failure(why, said=said, move=view.legal[0])
        with suppress(Unreadable):
            if (move := parse_move(answer)) in view.legal:
                return move
        why = _("The bot `{bot}` answered {said}, which is illegal. The legal moves were {moves}.")
        raise self._failure(why, said=said, moves=with_commas(view.legal))

    def _failure(self, text: Translatable, **parts: object) -> BotFailed:
        """The error that says `text`, in which `{bot}` is this one's command."""
        return BotFailed(text.format(bot=self._command, **parts))

    def _converse(self) -> None:
        """Pass each question to it and each answer back, until either side has no more."""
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
