"""Each way that a command can fail, worded once, with what to do next."""

import asyncio
import errno

from cli.failure import INTERRUPTED, REFUSED, USAGE, Failure
from cli.words.absence import MAY_BE_OVER
from cli.words.network import why_none_found, why_silent
from p2p.bots import BotFailed, UnknownBot
from p2p.device.disk import CannotStore
from p2p.device.fair_match import RecordFull
from p2p.device.finding import NoSuchTable
from p2p.device.home import NothingToResume
from p2p.device.loading import Damaged
from p2p.device.storage import AlreadyRunning
from p2p.engine import UnknownRule
from p2p.i18n import _, joined
from p2p.net.code import BadCode
from p2p.net.handshake import OtherVersion, Unreachable
from p2p.net.link import LinkLost, Refused, Why
from p2p.net.listener import CannotListen
from p2p.net.network import BadAddress
from p2p.room.room import HostGone
from p2p.table.auto_voter import MayBeOver
from p2p.table.record import NewerFormat
from p2p.table.verify import TooLarge
from p2p.text import clean
from p2p.wire import PROTOCOL, Malformed

NO_TERMINAL = _("This needs a terminal. Add --plain to go line by line, or --auto BOT to let a bot play.")
NOBODY_TO_ASK = _("With --json nobody is asked for a move. Add --auto BOT to play this device's seats.")
NO_ANSWER_YET = _("No answer yet; still trying.")
NO_TABLE_YET = _("No table found yet; still looking.")
MENDED = _("The last write to the record was cut short. It has been left out, and nothing is lost.")
COPY_LOST = _("{copy} can no longer be written. The record goes on in {record}.")
CODE_SPENT = _("There were too many wrong guesses at the code. Host again for a new code.")

_REFUSALS: dict[Why, str] = {
    "wrong code": _("That code is wrong. Check it against the host's screen, and try again."),
    "slow down": _("Too many wrong codes have come from this computer. Wait a moment, and try again."),
    "code spent": _("That code no longer works, after too many wrong guesses. Ask the host for a new one."),
    "needs code": _("That table needs its code, which is on the host's screen: fourhand join CODE."),
    "no code": _(
        "The table at that address is open and has no code. If it is the right one, join without one."
    ),
    "full": _(
        "That table is full, or has too few seats for you. To wait for one, add --queue. "
        "To return to your own seat: fourhand resume."
    ),
    "seat taken": _("That seat is taken. Pick another, or leave out --seat."),
    "removed": _("The host removed you from the table."),
    "replaced": _("You have come back on another device, which now has your place."),
    "closed": _("The host closed the table."),
    "room full": _("That room is full: it holds 64 people. Try again when someone has left."),
}


def explain(error: BaseException) -> Failure:
    """The message and the exit code for whatever stopped a command."""
    if isinstance(error, Failure):
        return error
    if isinstance(error, KeyboardInterrupt | asyncio.CancelledError):
        return Failure(_("Stopped."), INTERRUPTED)
    if message := _refused(error):
        return Failure(message, REFUSED)
    if message := _cannot_start(error):
        return Failure(message, USAGE)
    own_fault = _("fourhand met a fault of its own ({fault}). Set FOURHAND_DEBUG=1 to trace it.")
    return Failure(own_fault.format(fault=clean(f"{type(error).__name__}: {error}", 200)), REFUSED)


def _refused(error: BaseException) -> str | None:
    """The message for a command that was rightly given and could not be carried out."""
    match error:
        case Refused(why=why):
            return _REFUSALS[why]
        case NoSuchTable(network=network) if network.is_offline():
            return joined(_("No table can be found."), why_none_found(network))
        case NoSuchTable(network=network):
            return joined(_("No table with that code was found. Check the code."), why_none_found(network))
        case Unreachable(address=address, how="unknown"):
            return _("No computer called {host} was found. Use the address in the host's link.").format(
                host=address.host
            )
        case Unreachable(address=address, how="no table"):
            return _(
                "No table is open at {address}. Check the address, and that the host is still there."
            ).format(address=address)
        case Unreachable():
            return why_silent(error)
        case HostGone(name=name):
            return _(
                "{name}'s computer is gone, and nobody took the room over. To wait again: fourhand resume"
            ).format(name=name)
        case LinkLost():
            return _("The connection to the host broke before you were seated. Try again.")
        case OtherVersion(theirs=theirs):
            fault = _("That table speaks protocol version {theirs}, not {ours}.")
            newer = _("Update fourhand on this computer.")
            older = _("Update fourhand on the host's computer.")
            return joined(fault.format(theirs=theirs, ours=PROTOCOL), newer if theirs > PROTOCOL else older)
        case Malformed():
            return _("This table cannot be played at: {why}.").format(why=str(error))
        case BotFailed():
            return str(error)
        case NothingToResume(table=table) if table:
            return _("There is no unfinished match whose id starts with {table} on this device.").format(
                table=clean(table, 64)
            )
        case NothingToResume():
            return _("There is no unfinished match on this device.")
        case Damaged(record=record, why=why):
            return _(
                "The match in {record} cannot be resumed: {why}. Its files have been left as they are."
            ).format(record=record, why=why)
        case MayBeOver():
            return joined(
                MAY_BE_OVER, _("Ask a friend for the record, or resume again while they are at the table.")
            )
        case RecordFull():
            return _(
                "The match has been stopped between deals, because its record has reached the most that "
                "fourhand reads, 64 MB. Every deal so far is in it. Start a match with --score to go on."
            )
        case AlreadyRunning():
            return _("Another fourhand on this computer is already playing that seat. Close it first.")
        case CannotStore(path=path, cause=cause):
            cure = _("Free some space.") if cause.errno == errno.ENOSPC else _("Put that right.")
            return joined(
                _("Cannot write {path}: {why}.").format(path=path, why=cause.strerror),
                cure,
                _("Then fourhand resume continues a saved match."),
            )
    return None


def _cannot_start(error: BaseException) -> str | None:
    """The message for wrong usage or an unreadable file."""
    match error:
        case UnknownRule() | UnknownBot():
            return str(error)
        case BadCode():
            return _("{typed!r} is not a code. A code has eight digits, like 42-518-907.").format(
                typed=str(error)
            )
        case BadAddress():
            return _("{typed!r} is not an address. It looks like 192.168.1.20 or 192.168.1.20:47520.").format(
                typed=str(error)
            )
        case CannotListen(port=port, cause=cause) if cause.errno == errno.EADDRINUSE:
            return _("Port {port} is in use. Pick another, or leave out --port.").format(port=port)
        case CannotListen(port=port, cause=cause):
            return _("Cannot listen on port {port}: {why}.").format(port=port, why=cause.strerror)
        case NewerFormat():
            return _(
                "A newer version of fourhand wrote that file ({why}). Update fourhand to open it."
            ).format(why=str(error))
        case TooLarge():
            # Translators: {why} is a clause that names a file and gives its size.
            return _("{why}, which is too large to be a match record.").format(why=str(error))
        case OSError(filename=name, strerror=why) if name:
            return _("Cannot read {path}: {why}.").format(path=name, why=why)
        case OSError(strerror=why):
            return _("{why}.").format(why=why or str(error))
    return None
