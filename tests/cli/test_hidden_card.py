"""The face-down card on every front end: its owner sees it, and nothing that others get depends on it."""

import asyncio
import json
from contextlib import AsyncExitStack
from itertools import takewhile

from cli.games.court_piece_lessons import HIDDEN_RUNG
from cli.headless.events import print_events
from cli.main import main
from cli.phone import messages
from cli.session.open_match import OpenMatch, WrittenDeal
from cli.session.replay import Replay
from cli.settings import Settings
from p2p.engine import OpenDeal, choose_rules
from p2p.table.events import Dealt
from p2p.table.verify import check
from tests.cli.plain.typist import piped
from tests.cli.players import at_table, hand, save_settings, seated, terminal_test
from tests.cli.session.following import following
from tests.engine.stacked import uncalled
from tests.table.lan import Lan

# Asha holds A♥ K♥ 7♥ A♠ 4♣ first. These cards can follow whether she hides 7♥ or 4♣.
UNTIL_SHOWN = [step.move for step in takewhile(lambda step: step.move != "show", HIDDEN_RUNG.moves[1:])]
FOUR = ("Asha", "Bo", "Cy", "Di")


def match_of(*names, deck=HIDDEN_RUNG.deck, **switches):
    match = OpenMatch(
        WrittenDeal(choose_rules("hidden-rung", None, switches), 3, (0, 0), deck, ()), seated(*names)
    )
    match.table_id = match.fingerprint = "the same"
    return match


async def all_that_is_told(hidden, capsys):
    """The pictures and phone messages of each seat and an onlooker, the views, the hints and the JSON."""
    match, settings = match_of(*FOUR), Settings(coach=False, pace="instant")
    deal, views, hints = OpenDeal.start(match.rules.start(3), HIDDEN_RUNG.deck), [], []
    print_events(match, {})
    async with AsyncExitStack() as stack:
        followers = [
            await stack.enter_async_context(following(match, settings, runs=seats == (), seats=seats))
            for seats in [(0,), (1,), (2,), (3,), ()]
        ]
        for move in [f"hide {hidden}", *UNTIL_SHOWN]:
            mover = followers[deal.state.to_move]
            await mover.until(lambda picture: picture.turn)
            if mover is not followers[0]:
                views.append(deal.view().to_json())
                if len(views) <= 3:
                    mover.do("hint")
                    hints.append((await mover.until(lambda picture: picture.advice)).advice)
            mover.session.play(move)
            deal = deal.after(move)
        await followers[0].until(lambda picture: picture.turn)
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    told = {f"pictures {seat}": follower.pictures for seat, follower in enumerate(followers)}
    told |= {f"phone {seat}": list(map(messages.step, followers[seat].pictures)) for seat in range(4)}
    told["own cards"] = [event for event in events if (event["event"], event.get("seat")) == ("cards", 0)]
    told["events"] = [event for event in events if event not in told["own cards"]]
    return told | {"views": views, "hints": hints}


def test_only_what_the_caller_is_told_depends_on_which_card_was_hidden(capsys):
    one, other = (asyncio.run(all_that_is_told(card, capsys)) for card in ("7H", "4C"))
    assert {what for what in one if one[what] != other[what]} == {"pictures 0", "phone 0", "own cards"}
    assert all(one.values()) and one["own cards"][-1]["hidden"] == "7H"
    assert {"event": "move", "at": 1, "deal": 1, "seat": 0, "move": "hide"} in one["events"]
    onlookers = one["pictures 4"][-1]
    assert onlookers.trump_hidden and [place.held for place in map(onlookers.place, range(4))] == [
        9,
        10,
        10,
        9,
    ]


@terminal_test
async def test_at_a_shared_keyboard_the_card_is_in_view_only_at_the_callers_turn():
    async with following(match_of(*FOUR)) as four:
        await four.play_out()
    showing = [picture for picture in four.pictures if any(place.hidden for place in picture.places)]
    assert showing and all(picture.private and picture.bottom.seat == 0 for picture in showing)


@terminal_test
async def test_on_the_screen_a_card_is_hidden_by_choosing_it_and_comes_back_when_shown():
    async with at_table(match_of("Asha")) as terminal:
        await terminal.sees("Hide one card. Its suit will be rung (trump).")
        terminal.click("7♥")
        await terminal.sees("Enter or a click chooses hide 7♥.")
        terminal.press("enter")
        await terminal.sees("Lead any card")
        assert "7♥, hidden" in terminal.text and len(hand(terminal).split()) == 12
        terminal.press("7h", "enter")
        await terminal.sees("That card is face down")
        while await terminal.sees("Your turn") and "Shown" not in terminal.text:
            before = terminal.text
            terminal.press("left", "enter")
            await terminal.until(
                lambda before=before: hand(terminal) not in before and terminal.text != before
            )
        assert "7♥" in hand(terminal) and "♥ hearts" in terminal.line_with("Trump ")


@terminal_test
async def test_a_redeal_is_offered_beside_the_cards_and_scores_nothing():
    deck = uncalled(["2H 3H 4H 5H TS", "", "", ""], "hidden-rung").deck
    async with at_table(match_of("Asha", deck=deck, redeal=True)) as terminal:
        await terminal.sees("[ redeal ]")
        terminal.press("r", "enter")
        await terminal.sees("Thrown in: you had no card above a ten.")


def test_under_plain_the_card_alone_hides_it(tmp_path):
    save_settings()
    (file := tmp_path / "deal.json").write_text(
        json.dumps({"game": "band rung", "dealer": 3, "deck": HIDDEN_RUNG.deck})
    )
    said = piped(["play", "--deal", str(file)], ["2c", "hide", "7h", "table", "7h", "show"]).stdout
    for words in (
        "You do not hold 2♣.",
        "Write it like: hide 7H",
        "Face down: 7♥.",
        "The trump is hidden.",
        "That card is face down",
    ):
        assert words in said


def test_verify_and_replay_name_the_card_from_the_start(tmp_path, capsys):
    record = Lan("hidden-rung", (0, 0, 0, 0), target=1).start().finish()[0].record
    (file := tmp_path / "match.fourhand").write_bytes(record)
    report = check(record)
    (deal,) = report.deals
    assert main(["verify", str(file), "--json"]) == 0
    moves = json.loads(capsys.readouterr().out)["deals"][0]["moves"]
    card, caller = moves[0].removeprefix("hide "), deal.state.hider
    assert card in deal.deck[:5] and moves.count("show") == 1
    assert main(["verify", str(file), "--full"]) == 0
    assert f"laid {card} face down. The card shown was proved" in capsys.readouterr().out
    replay = Replay(report.charter.rules, FOUR, report.deals)
    for at, moment in enumerate(replay.moments[1:], start=1):
        place = replay.picture_at(at).place(caller)
        assert place.hidden == (card if moment.scene.state.face_down else None)
        assert len(place.hand) == place.held


def test_a_card_that_was_never_shown_is_named_by_the_seeds(tmp_path, capsys):
    lan = Lan("hidden-rung", target=1).start()
    lan.pause_when(lambda view: view.state.trick)
    (file := tmp_path / "match.fourhand").write_bytes(lan[0].record)
    assert main(["verify", str(file), "--json"]) == 3
    assert json.loads(capsys.readouterr().out)["deals"][0]["moves"] == ["hide"]
    (deal,) = check(lan[0].record).deals
    deal.seeds = {device.number: device.table.me.seed(deal) for device in lan}
    deal.audit()
    assert deal.moves == (f"hide {lan[deal.state.hider].told(Dealt)[-1].hidden[deal.state.hider]}",)
