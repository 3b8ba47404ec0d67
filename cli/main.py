"""The `fourhand` command. However it stops, a person gets one message and a script gets an exit code."""

import io
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from cli.commands.common.parser import parse, wants_events

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # The coach may be thinking while the table checks a proof, whose every step waits its turn to run.
    sys.setswitchinterval(0.0005)
    debugging = bool(os.environ.get("FOURHAND_DEBUG"))
    if not debugging:
        logging.disable()  # libraries log a stranger's junk, which would scribble on the screen
    try:
        args = parse(argv)
        exit_code: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return 1
    except (Exception, KeyboardInterrupt) as error:
        if debugging:
            logging.exception("fourhand stopped")
        return _report(error, wants_events(argv))
    return exit_code


def _report(error: BaseException, as_event: bool) -> int:
    from cli.script.events import emit
    from cli.words.errors import explain

    failure = explain(error)
    with suppress(OSError):
        print(failure, file=sys.stderr)
        if as_event:
            emit("error", message=str(failure), seats=failure.seats)
    return failure.exit_code
