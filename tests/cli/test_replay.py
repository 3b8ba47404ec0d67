import asyncio
from concurrent.futures import Future

import msgspec
import pytest

from cli import screen
from cli.commands.common.records import RecordReader
from cli.concurrency import alongside
from cli.failure import Failure
from cli.main import main
from cli.menus.past_matches import PastMatches
from cli.session.replay import Replay
from cli.settings import Settings
from cli.words.cards import card_name, card_names, sort_hand
from cli.words.standings import past_match
from p2p.deck.group import Invalid
from p2p.engine import OpenDeal, choose_rules
from p2p.table.verify import verify
from tests.cli.players import hand, seated, terminal_test
from tests.cli.terminal import showing
from tests.solo import play_here


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    """A match of two or three deals."""

    async def play():
        match = play_here(choose_rules("sundial", switches={"target": 2}), seated())
        await match.run()
        await match.close()
        return match.record

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOURHAND_HOME", str(tmp_path_factory.mktemp("home")))
        return asyncio.run(play())


@pytest.fixture(scope="module")
def report(record):
    return verify(record)


def first_deal(report):
    deal = report.deals[0]
    return OpenDeal.start(report.charter.rules.start(deal.state.dealer), deal.deck)


@terminal_test
async def test_a_replay_shows_every_hand_and_goes_forwards_and_back(report):
    replay, opened = Replay(report.charter.rules, report.charter.names, report.deals), first_deal(report)
    async with showing(screen.step_through(replay, Settings())) as terminal:
        await terminal.sees("Everyone has 5 cards")
        beginning = terminal.text
        assert hand(terminal) == card_names(sort_hand(opened.hands[0]))
        for card in (card for seat in (1, 2, 3) for card in opened.hands[seat]):
            rank, pip = card_name(card)[:-1], card_name(card)[-1]
            assert any(rank in rest.split("  ")[0].split() for rest in beginning.split(pip)[1:])

        terminal.press("right", "right", "right")
        await terminal.sees(f"leads {card_name(report.deals[0].state.moves[1])}")
        terminal.press("down")
        await terminal.sees("wins the trick")
        terminal.press("n")
        await terminal.sees("deal 2")
        terminal.press("p")
        # The heading and the timeline change by themselves, as the judgements come in.
        await terminal.until(lambda: terminal.text.splitlines()[1:-2] == beginning.splitlines()[1:-2])
        terminal.press("left", "s")
        await terminal.until(lambda: hand(terminal) == card_names(sort_hand(opened.hands[1])))
        terminal.press("end", "right")
        await terminal.sees("Match over")
        terminal.press("q")
        await terminal.outcome()


def test_each_deal_of_a_replay_ends_on_the_recorded_score(report):
    replay = Replay(report.charter.rules, report.charter.names, report.deals)
    last_card = {moment.scene.deal: moment.scene.state for moment in replay.moments if moment.scene.face_up}
    assert [state.score for state in last_card.values()] == [deal.state.score for deal in report.deals]


@terminal_test
async def test_past_matches_are_listed_with_their_score_and_winner(record, report, tmp_path):
    (junk := tmp_path / "junk.fourhand").write_bytes(b"junk")
    async with showing(screen.choose(PastMatches(Settings(), [junk, record]))) as terminal:
        await terminal.sees("junk.fourhand cannot be read")
        await terminal.sees(result := f"2-{len(report.deals) - 2} two bots beat two bots, Court Piece")
        terminal.click(result)
        assert await terminal.outcome() == record


@pytest.mark.parametrize(
    ("winner", "line"), [(0, "Asha & Reza (bot) beat two bots"), (1, "two bots beat Asha & Reza (bot)")]
)
def test_a_past_match_names_its_winners_first_and_marks_its_bots(report, winner, line):
    outcome = msgspec.structs.replace(report.outcome, winner=winner, people=("Asha", None, None, None))
    assert line in past_match(report.charter, outcome, taken_over=False)


def test_without_a_terminal_the_whole_match_is_printed(record, report, capsys):
    assert main(["replay", str(record)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert f"Reza: {card_names(sort_hand(first_deal(report).hands[2]))}." in lines
    assert sum("wins the trick" in line for line in lines) == sum(len(d.state.tricks) for d in report.deals)
    assert "win the match" in lines[-1]


def test_a_record_that_is_missing_damaged_or_empty_is_not_replayed(record, tmp_path, capsys):
    content = bytearray(record.read_bytes())
    (tmp_path / "short").write_bytes(content[:1000])
    content[3000] ^= 1
    (tmp_path / "damaged").write_bytes(content)
    for argv, exit_code, words in [
        ([], 2, "no match record on this device"),
        ([tmp_path / "missing"], 2, "Cannot read"),
        ([tmp_path / "damaged"], 1, "fails its checks"),
        ([tmp_path / "short"], 1, "nothing to replay"),
    ]:
        assert main(["replay", *map(str, argv)]) == exit_code
        assert words in capsys.readouterr().err


def test_reading_without_proofs_gives_the_deals_that_verify_does(record, report):
    reader = RecordReader(record, "replay")
    assert [reader.first_deal, *reader.later_deals()] == report.deals
    assert reader.start_checking().result() is None


@pytest.mark.parametrize("passes", [True, False])
@terminal_test
async def test_a_replay_is_marked_unchecked_until_it_passes_and_closed_if_it_fails(report, passes):
    replay, checking = Replay(report.charter.rules, report.charter.names, report.deals[:1]), Future()
    reading = replay.read_on(iter(report.deals[1:]), lambda: checking)
    async with showing(alongside(screen.step_through(replay, Settings()), reading)) as terminal:
        await terminal.sees("Everyone has 5 cards")
        terminal.press("end")
        await terminal.sees("Match over")
        assert all("unchecked" in frame for frame in terminal.frames if "Court Piece" in frame)
        if passes:
            checking.set_result(None)
            await terminal.loses("unchecked")
        else:
            checking.set_exception(Failure("It fails."))
            with pytest.raises(Failure, match="It fails"):
                await terminal.outcome()


@pytest.mark.parametrize("argv", [["replay"], ["review", "--json", "--seat", "0"]])
def test_a_false_proof_gives_a_script_nothing_but_the_refusal(record, argv, monkeypatch, capsys):
    def refuse(*_):
        raise Invalid("the proof fails")

    monkeypatch.setattr("p2p.deck.shuffle.is_shuffle", refuse)
    assert RecordReader(record, "replay").first_deal
    assert main([*argv, str(record)]) == 1
    out, err = capsys.readouterr()
    assert not out and "fails its checks" in err
