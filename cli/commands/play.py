"""Play on this device: alone, or taking turns at its keyboard."""

from argparse import ArgumentParser, Namespace

from cli.commands.common.choices import read_format, read_queue
from cli.commands.common.deal_file import read_deals
from cli.commands.common.front_end import guide_for
from cli.commands.common.matches import own_name, players_of, run_matches
from cli.commands.common.options import add_evening, add_game, add_seats
from cli.commands.common.rooms import run_room
from cli.failure import Failure
from cli.session.open_match import OpenMatch
from p2p.device import start
from p2p.device.match import Match
from p2p.device.players import STAND_IN
from p2p.room.hosting import HostRoom

EXAMPLE = "all-fours --seats me,easy,human:Bo,easy"
PRINTS_EVENTS = True


def arguments(parser: ArgumentParser) -> None:
    add_game(parser)
    add_seats(parser, "seats 0 to 3", "me,normal,normal,normal")
    parser.add_argument("--queue", metavar="A,B,...", default="", help="more people, who take turns here")
    add_evening(parser)
    parser.add_argument("--deal", metavar="FILE", help="play the one deck in an open deal file")


def run(args: Namespace) -> int:
    players = players_of(args)
    attended = guide_for(args, players).has_person  # which may refuse, before anything is stored
    several = args.matches or args.best_of > 1 or args.queue
    if args.deal is not None:
        if several or any(args.score):
            raise Failure("--deal plays one deal, from the score in its file. Leave out the other options.")
        return run_matches(_open_deal, args)
    if several or (attended and sum(player.at_keyboard or player.kind == "phone" for player in players) > 1):
        return run_room(_open_room, args)
    return run_matches(_begin, args)


async def _begin(args: Namespace) -> Match:
    return start.play_here(args.rules, players_of(args), args.copy, args.score)


async def _open_room(args: Namespace) -> HostRoom:
    """A room with no network keeps the tally, the series and the queue of this one computer."""
    players = players_of(args)
    waiting = read_queue(args.queue, players, args.auto)
    attended = guide_for(args, [*players, *waiting]).has_person
    room = HostRoom.open(
        args.rules,
        players,
        None,
        name=None if any(player.kind == "human" for player in players) else own_name(args),
        format=read_format(args, attended),
        score=args.score,
        hints=True,
        attended=attended,
        copy=args.copy,
    )
    for person in waiting:
        room.admit(person)
    room.start(STAND_IN)
    return room


async def _open_deal(args: Namespace) -> Match:
    if args.copy:
        raise Failure("An open deal leaves no record, so --deal cannot go with --record.")
    written = next(iter(read_deals(args.deal)))
    if (args.game_given and args.rules.game is not written.rules.game) or args.preset or args.rule:
        raise Failure(f"{args.deal} names its own game and rules. Change them there.")
    return OpenMatch(written, players_of(args))
