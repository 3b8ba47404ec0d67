"""The `fourhand` command. However it stops, a person gets one message and a script gets an exit code."""

import logging
import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from cli.commands.common.parser import parse, run, wants_events
from cli.terminal import is_closed_pipe, prepare_output
from cli.words.usage import CANNOT_TRACE, TRACING

__all__ = ["main"]

_log = logging.getLogger("fourhand.cli")
_SILENCE = logging.NullHandler()  # libraries log a stranger's junk, which would scribble on the screen


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, by default this process's own. Returns its exit code."""
    argv = sys.argv[1:] if argv is None else argv
    prepare_output()
    # The coach may be thinking while the table checks a proof, whose every step waits its turn to run.
    # Windows waits in whole milliseconds, so for less than one it would spin.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)
    logging.root.addHandler(_SILENCE)
    debugging = bool(os.environ.get("FOURHAND_DEBUG"))
    with ExitStack() as stack:
        if debugging:
            _start_trace(stack)
        try:
            args = parse(argv)
            _log.info("command: %s", args.command)  # its arguments may hold a code
            exit_code = run(args)
            sys.stdout.flush()
        except (Exception, KeyboardInterrupt) as error:
            _log.exception("stopped")
            if is_closed_pipe(error):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains at exit
                return 1
            if debugging:
                traceback.print_exc()
            return _report(error, wants_events(argv))
    return exit_code


def _start_trace(stack: ExitStack) -> None:
    """Write a trace until `stack` closes, and say where, or why that cannot be done."""
    from importlib.metadata import version

    from p2p.device.home import Home
    from p2p.trace import FILE, tracing

    path = Home().path / FILE
    try:
        stack.enter_context(tracing(path))
    except OSError as error:
        print(CANNOT_TRACE.format(path=path, why=error.strerror), file=sys.stderr)
        return
    _log.info("fourhand %s", version("fourhand"))
    print(TRACING.format(path=path), file=sys.stderr)


def _report(error: BaseException, as_event: bool) -> int:
    """Say why the command stopped, and return its exit code."""
    from cli.headless.events import emit
    from cli.words.errors import explain

    failure = explain(error)
    with suppress(OSError):
        print(failure, file=sys.stderr)
        if as_event:
            emit("error", message=str(failure), seats=failure.seats)
    return failure.exit_code
