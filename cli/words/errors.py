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

NO_TERMINAL = "This needs a terminal. Add --plain to go line by line, or --auto BOT to let a bot play."
NOBODY_TO_ASK = "With --json nobody is asked for a move. Add --auto BOT to play this device's seats."
NO_ANSWER_YET = "No answer yet; still trying."
NO_TABLE_YET = "No table found yet; still looking."
MENDED = "The last write to the record was cut short. It has been left out, and nothing is lost."
COPY_LOST = "{copy} can no longer be written. The record goes on in {record}."
CODE_SPENT = "There were too many wrong guesses at the code. Host again for a new code."

_REFUSALS: dict[Why, str] = {
    "wrong code": "That code is wrong. Check it against the host's screen, and try again.",
    "slow down": "Too many wrong codes have come from this computer. Wait a moment, and try again.",
    "code spent": "That code no longer works, after too many wrong guesses. Ask the host for a new one.",
    "needs code": "That table needs its code, which is on the host's screen: fourhand join CODE.",
    "no code": "The table at that address is open and has no code. If it is the right one, join without one.",
    "full": (
        "That table is full, or has too few seats for you. To wait for one, add --queue. "
        "To return to your own seat: fourhand resume."
    ),
    "seat taken": "That seat is taken. Pick another, or leave out --seat.",
    "removed": "The host removed you from the table.",
    "replaced": "You have come back on another device, which now has your place.",
    "closed": "The host closed the table.",
    "room full": "That room is full: it holds 64 people. Try again when someone has left.",
}


def explain(error: BaseException) -> Failure:
    if isinstance(error, Failure):
        return error
    if isinstance(error, KeyboardInterrupt | asyncio.CancelledError):
        return Failure("Stopped.", INTERRUPTED)
    if message := _refused(error):
        return Failure(message, REFUSED)
    if message := _cannot_start(error):
        return Failure(message, USAGE)
    fault = clean(f"{type(error).__name__}: {error}", 200)
    return Failure(f"fourhand met a fault of its own ({fault}). Set FOURHAND_DEBUG=1 to trace it.", REFUSED)


def _refused(error: BaseException) -> str | None:
    match error:
        case Refused(why=why):
            return _REFUSALS[why]
        case NoSuchTable(network=network) if network.is_offline():
            return f"No table can be found. {why_none_found(network)}"
        case NoSuchTable(network=network):
            return f"No table with that code was found. Check the code. {why_none_found(network)}"
        case Unreachable(address=address, how="unknown"):
            return f"No computer called {address.host} was found. Use the address in the host's link."
        case Unreachable(address=address, how="no table"):
            return f"No table is open at {address}. Check the address, and that the host is still there."
        case Unreachable():
            return why_silent(error)
        case HostGone(name=name):
            return f"{name}'s computer is gone, and nobody took the room over. To wait again: fourhand resume"
        case LinkLost():
            return "The connection to the host broke before you were seated. Try again."
        case OtherVersion(theirs=theirs):
            newer, older = "Update fourhand on this computer.", "Update fourhand on the host's computer."
            cure = newer if theirs > PROTOCOL else older
            return f"That table speaks protocol version {theirs}, not {PROTOCOL}. {cure}"
        case Malformed():
            return f"This table cannot be played at: {error}."
        case BotFailed():
            return str(error)
        case NothingToResume(table=table) if table:
            return f"There is no unfinished match whose id starts with {clean(table, 64)} on this device."
        case NothingToResume():
            return "There is no unfinished match on this device."
        case Damaged(record=record, why=why):
            return f"The match in {record} cannot be resumed: {why}. Its files have been left as they are."
        case MayBeOver():
            return f"{MAY_BE_OVER} Ask a friend for the record, or resume again while they are at the table."
        case RecordFull():
            return (
                "The match has been stopped between deals, because its record has reached the most that "
                "fourhand reads, 64 MB. Every deal so far is in it. Start a match with --score to go on."
            )
        case AlreadyRunning():
            return "Another fourhand on this computer is already playing that seat. Close it first."
        case CannotStore(path=path, cause=cause):
            cure = "Free some space." if cause.errno == errno.ENOSPC else "Put that right."
            return (
                f"Cannot write {path}: {cause.strerror}. {cure} Then fourhand resume continues a saved match."
            )
    return None


def _cannot_start(error: BaseException) -> str | None:
    match error:
        case UnknownRule() | UnknownBot():
            return str(error)
        case BadCode():
            return f"{str(error)!r} is not a code. A code has eight digits, like 42-518-907."
        case BadAddress():
            return f"{str(error)!r} is not an address. It looks like 192.168.1.20 or 192.168.1.20:47520."
        case CannotListen(port=port, cause=cause) if cause.errno == errno.EADDRINUSE:
            return f"Port {port} is in use. Pick another, or leave out --port."
        case CannotListen(port=port, cause=cause):
            return f"Cannot listen on port {port}: {cause.strerror}."
        case NewerFormat():
            return f"A newer version of fourhand wrote that file ({error}). Update fourhand to open it."
        case TooLarge():
            return f"{error}, which is too large to be a match record."
        case OSError(filename=name, strerror=why):
            return f"Cannot read {name}: {why}." if name else f"{why or error}."
    return None
