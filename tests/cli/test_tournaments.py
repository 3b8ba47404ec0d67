"""Tournaments from the command line, and on the screens of a room over loopback."""

import json
from types import SimpleNamespace

import pytest

from cli import screen
from cli.commands.common.front_end import Attended
from cli.headless.tournament import TournamentReporter
from cli.main import main
from cli.menus.doorstep import Party
from p2p.device.players import Player
from p2p.room import tournament_director
from p2p.room.state import Tournament
from tests.cli.players import terminal_test
from tests.cli.terminal import showing
from tests.room.tournaments import night
from tests.room.venue import Venue, auto_player, crash, until

DRIVER = Attended(screen)
HOST = ["host", "all-fours", "--rule", "target=1", "--interface", "127.0.0.1", "--no-mdns", "--port", "0"]
FOUR = ["--seats", "human:A,human:B,human:C,human:D", "--auto", "easy"]


def events_of(capsys, *arguments):
    assert main([*HOST, *FOUR, "--players", "4", *arguments, "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_each_round_is_told_before_its_match_and_the_champions_after_the_last(capsys):
    events = events_of(capsys, "--tournament", "MIXER")
    told = [event for event in events if event["event"] in ("round", "started", "match-over", "champion")]
    assert [event["event"] for event in told] == ["round", "started", "match-over"] * 3 + ["champion"]
    assert [each["tables"] for each in told[0:9:3]] == [[each["names"]] for each in told[1::3]]
    assert events[-1] == {"event": "closed", "matches": 3}


def test_a_fixture_is_the_best_of_its_matches_and_the_standings_agree(capsys):
    events = events_of(capsys, "--tournament", "knockout", "--best-of", "3")
    winners = [event["winner"] for event in events if event["event"] == "match-over"]
    (names,) = next(event["tables"] for event in events if event["event"] == "round")
    assert winners.count(winners[-1]) == 2 and len(winners) <= 3
    assert events[-2] == {"event": "champion", "names": names[winners[-1] :: 2]}
    assert main(["standings", "--json"]) == 0
    players = json.loads(capsys.readouterr().out)["players"]
    assert {line["name"] for line in players if line["won"] == 2} == set(events[-2]["names"])


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--tournament mixer", "needs --players"),
        ("--players 8", "--players is for a tournament"),
        ("--rounds 3", "--rounds is for a tournament"),
        ("--tournament knockout --players 8 --rounds 3", "--rounds is for a mixer"),
        ("--tournament mixer --players 8 --matches 3", "--matches cannot go"),
        ("--tournament mixer --players 8 --best-of 17", "15 at most"),
        ("--tournament mixer --players 8 --seats me,easy,open,open", "Only people enter"),
        ("--tournament mixer --players 3", "from 4 to 64"),
        ("--tournament mixer --players 8 --rounds 32", "from 1 to 31"),
        ("--tournament swiss", "swiss"),
    ],
)
def test_a_tournament_that_cannot_be_run_is_refused_before_anything_is_stored(
    options, complaint, capsys, home
):
    assert main([*HOST, "--auto", "easy", *options.split()]) == 2
    assert complaint in capsys.readouterr().err and not [*home.glob("rooms/*")]


@terminal_test
async def test_a_host_sets_up_a_knockout_and_two_guests_choose_each_other():
    async with Venue() as venue:
        host = await venue.host(Player("human", "Asha"), attended=True)
        async with showing(DRIVER.lobby(host)) as asha:
            await asha.choose("Tournament")
            await asha.sees("Social night")
            asha.press("right")
            await asha.sees("The losers are out")
            await asha.choose("Done")
            await asha.sees("A draw needs four people")
            assert "Make the draw" not in asha.text
            await venue.join(host, "Cy", partner="bo", waits=True)
            await venue.join(host, "Di", waits=True)
            guest = await venue.find(host, attended=True)
            Party([Player("human", "Bo")]).enter(guest)
            async with showing(DRIVER.lobby(guest)) as bo:
                await bo.sees("Cy has asked to be your partner.")
                await bo.choose("Play with Cy")
                await asha.sees("Pairs: Cy & Bo.")
                await asha.choose("Make the draw")
                await bo.sees("Knockout: The final", "Go to table 1.", "Your partner is Cy.")
                await asha.sees("Your partner is Di.")
                await asha.sees("The match starts within 10 seconds.")


@terminal_test
async def test_a_host_gives_a_walkover_takes_it_back_and_every_screen_says_so(monkeypatch):
    monkeypatch.setattr(tournament_director, "BREAK", 600)
    async with Venue() as venue:
        host = await venue.host(Player("human", "Asha"), attended=True, tournament=Tournament("knockout", 4))
        guest = await venue.join(host, Player("human", "Bo"), attended=True, waits=True)
        absent = await venue.join(host, auto_player("Cy"), auto_player("Di"), waits=True)
        await until(lambda: host.state.tournament.rounds)
        await crash(absent)
        async with showing(DRIVER.lobby(host)) as asha, showing(DRIVER.lobby(guest)) as bo:
            await bo.sees("Table 1 is waiting for Cy and Di.")
            pair = " & ".join(p.name for p in host.state.seated(host.state.table(1)) if p.here)
            for decision, said in (
                (f"Walkover to {pair}", [f"the host gave {pair} a walkover", f"Champions: {pair}!"]),
                ("Replay", ["the host had a match replayed", "Go to table 1."]),
            ):
                await asha.choose("Decide")
                await asha.sees("Which table?")
                await asha.choose("Table 1")
                await asha.choose(decision)
                await asha.sees(*said)
                await bo.sees(*said)


@pytest.mark.parametrize("unfinished", [{"playing": [b"own match"]}, {"is_behind": True}])
@pytest.mark.parametrize("room_ends_first", [False, True])
def test_the_champions_are_told_once_and_after_the_last_match_here(unfinished, room_ends_first):
    done, told = {"playing": [], "is_behind": False}, []
    room = SimpleNamespace(
        state=night("knockout", ["Asha", "Bo", "Cy", "Di"]),
        member=SimpleNamespace(agenda=SimpleNamespace(**done | unfinished)),
        matches=SimpleNamespace(listeners=[]),
        subscribe=lambda listener: None,
    )
    reporter = TournamentReporter(room, lambda line, event=None, **fields: told.append(event))
    assert told == ["round"]
    if not room_ends_first:
        room.member.agenda = SimpleNamespace(**done)
    for _ in range(2):
        reporter.look(for_the_last_time=room_ends_first)
        assert told == ["round", "champion"]
