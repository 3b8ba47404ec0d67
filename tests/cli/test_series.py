"""An evening at one computer: a series, a starting score, and a hot-seat with a queue."""

import json
import re

import pytest

from cli import screen
from cli.commands.common.parser import parse
from cli.failure import PersonLeft
from cli.main import main
from cli.menus.front_door import FrontDoor
from cli.session.leaving import Rematch
from cli.settings import Settings
from p2p.device.home import Home
from p2p.device.players import Player
from p2p.table.verify import verify
from tests.cli.plain.typist import OFFLINE
from tests.cli.players import LOOPBACK, save_settings, take_turn, terminal_test
from tests.cli.terminal import showing

QUICK = ["play", "all-fours", "--rule", "target=1", "--seats", "me,easy,easy,easy", "--auto", "easy"]


def events_of(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def of_kind(events, kind):
    return [event for event in events if event["event"] == kind]


def test_a_series_ends_as_soon_as_one_side_has_won_it(capsys, home):
    events = events_of(capsys, *QUICK, "--best-of", "5")
    winners = [over["winner"] for over in of_kind(events, "match-over")]
    assert winners.count(winners[-1]) == 3 and len(winners) <= 5
    assert events[-1] == {"event": "closed", "matches": len(winners)}
    assert len({tuple(started["names"]) for started in of_kind(events, "started")}) == 1
    assert len(list(home.glob("records/*"))) == len(winners)
    assert not [*home.glob("rooms/*"), *home.glob("unfinished/*")]


def test_line_by_line_a_series_says_how_it_stands_and_who_took_it(capsys):
    assert main([*QUICK, "--best-of", "3", "--name", "Asha"]) == 0
    said = capsys.readouterr().out
    boards = re.findall(r"Match  Games\n +\d+ +(\d)  Asha & .*\n +\d+ +(\d)  Mina", said)
    assert [int(ours) + int(theirs) for ours, theirs in boards] in ([1, 2], [1, 2, 3]) and "2" in boards[-1]
    assert said.count("That takes the series") == 1 and "The series!" not in said
    assert "Your seat is ready" not in said


@pytest.mark.parametrize("typed", ["13-12", " 13 – 12", "13:12"])
def test_a_starting_score_is_played_from_and_is_in_the_record(typed, capsys):
    events = events_of(capsys, "play", "all-fours", "--score", typed, *QUICK[4:])
    ours, theirs = of_kind(events, "deal-over")[0]["score"]
    assert ours >= 13 and theirs >= 12
    assert main(["verify"]) == 0 and verify(Home().records()[0]).log.charter.opening.score == (13, 12)


def test_only_the_first_match_of_a_series_starts_from_the_score(capsys):
    assert (
        main(["play", "all-fours", "--rule", "target=2", "--score", "1-1", "--best-of", "3", *QUICK[4:]]) == 0
    )
    capsys.readouterr()
    assert main(["verify"]) == 0 and "It starts from" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--best-of", "2"], "'2' is not an odd number"),
        (["--best-of", "0"], "'0' is not an odd number"),
        (["--score", "seven"], "'seven' is not a score, like 9-6"),
        (["--score", "3-0"], "first to 3, so both sides of --score must be under 3"),
        (["--queue", ",".join(map(str, range(64)))], "room for 64 people, and --seats and --queue name 65"),
        (["--deal", "any.json", "--best-of", "3"], "--deal plays one deal"),
    ],
)
def test_what_cannot_be_played_is_refused_and_leaves_nothing(options, cause, capsys, home):
    assert main(["play", "--auto", "easy", *options]) == 2
    assert cause in capsys.readouterr().err
    assert not [*home.glob("records/*"), *home.glob("rooms/*")]


def test_the_losers_get_up_for_the_queue(capsys):
    seats = ["--seats", "human:Asha,human:Bo,human:Cy,human:Di", "--queue", "Ed, Flo,", "--matches", "2"]
    events = events_of(capsys, *QUICK, *seats)
    first, second = (started["names"] for started in of_kind(events, "started"))
    winner = of_kind(events, "match-over")[0]["winner"]
    assert second[winner::2] == first[winner::2] and sorted(second[1 - winner :: 2]) == ["Ed", "Flo"]


@terminal_test
async def test_the_front_door_seats_four_and_queues_the_rest():
    async with showing(screen.choose(FrontDoor(Settings(), "Asha", LOOPBACK))) as terminal:
        await terminal.choose("Hot-seat")
        await terminal.choose("People")
        terminal.press("right", "right", "right")
        await terminal.sees("Player 5 in the queue")
        await terminal.choose("Series")
        await terminal.sees("best of 3")
        await terminal.choose("Start")
        args = parse(await terminal.outcome())
    assert args.seats == "human:Asha,human:Player 2,human:Player 3,human:Player 4"
    assert (args.queue, args.best_of) == ("Player 5", 3)


async def play_a_match(terminal):
    while (
        seen := await terminal.sees("╭─ Match over", "next deal", "Pass the keyboard", "←→ pick")
    ) != "╭─ Match over":
        if seen == "←→ pick":
            await take_turn(terminal)
        else:
            before = terminal.text
            terminal.press("space" if seen == "Pass the keyboard" else "enter")
            await terminal.until(lambda before=before: terminal.text != before)


@pytest.mark.cards(1)  # no kick ends a match before its first turn
@terminal_test
async def test_a_hot_seat_keeps_the_series_the_tally_and_the_queue_in_view(monkeypatch):
    save_settings(play_forced=True)
    monkeypatch.setattr("cli.commands.common.front_end.has_terminal", lambda: True)
    seats = ["--seats", "human:Asha,human:Bo,human:Cy,human:Di", "--queue", "Ed", "--best-of", "3"]
    args = parse([*QUICK[:4], *seats, *OFFLINE[1:]])
    async with showing(args.run(args)) as terminal:
        await terminal.sees("deal 1 · games 0–0")
        assert not any("Between matches" in frame for frame in terminal.frames)
        await play_a_match(terminal)
        await terminal.sees("The best of 3 goes on.")
        winners = " ".join(terminal.line_with("★").replace("│", "").split())
        assert winners.split()[1] == "1"
        terminal.press("escape")
        await terminal.sees("End the evening?")
        terminal.press("n")
        await terminal.sees("go on")
        terminal.press("enter")
        await terminal.sees("Between matches")
        assert winners in terminal.prose and "Queue: Ed." in terminal.text and "Won  Played" in terminal.text
        assert "code" not in terminal.text and "(you)" not in terminal.text
        await terminal.choose("Start the match")
        await terminal.sees("deal 1 · games " + ("1–0" if "Asha" in winners else "0–1"))


@pytest.mark.parametrize("moves", [False, True])
@terminal_test
async def test_a_rematch_is_kept_only_once_its_player_has_moved(moves, monkeypatch):
    async def rematch_at_once(match, settings, features):
        if any(isinstance(feature, Rematch) for feature in features):
            return await play(match, settings, features)
        match.give_to_bot(0)
        await match.run()
        match.players[0] = Player("human", "Asha")
        return True

    play = screen.play
    monkeypatch.setattr(screen, "play", rematch_at_once)
    monkeypatch.setattr("cli.commands.common.front_end.has_terminal", lambda: True)
    args = parse(["play", "--rule=target=1", "--seats", "me,easy,easy,easy", *OFFLINE[1:]])
    async with showing(args.run(args)) as terminal:
        await terminal.sees("←→ pick")
        if moves:
            await take_turn(terminal)
        terminal.press("escape")
        if moves:
            await terminal.sees("The match is saved")
            terminal.press("y")
        with pytest.raises(PersonLeft, match="You left the match" if moves else "You left the table"):
            await terminal.outcome()
    assert (len(Home().records()), len(Home().unfinished())) == ((2, 1) if moves else (1, 0))
