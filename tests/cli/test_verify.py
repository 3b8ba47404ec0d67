"""What `verify` says of a record, to a person and to a script."""

import json
import re
from pathlib import Path

import pytest

from cli.commands import verify as command
from cli.main import main
from cli.words.cards import card_names, sort_hand
from p2p.device.home import Home
from p2p.table.auto_voter import AutoVoter
from p2p.table.steps import Reveal
from p2p.table.verify import check
from p2p.wire import pack
from tests.table.cheating import cheat, just_before
from tests.table.lan import Lan
from tests.table.liar import sequel_of, switch_to
from tests.table.scenes import leave, mid_trick, vote

SAMPLE = Path(__file__).parents[1] / "samples" / "record-1.fourhand"
SAMPLE_2, SIDE_GAME = (SAMPLE.with_name(f"record-2{end}.fourhand") for end in ("", ".side-game-1"))


@pytest.fixture
def verify(capsys, tmp_path):
    def run(data):
        (path := tmp_path / "record").write_bytes(data)
        exit_code, words = (
            main(["verify", str(path), "--full"]),
            " ".join("".join(capsys.readouterr()).split()),
        )
        assert main(["verify", str(path), "--json"]) == exit_code
        return exit_code, words, json.loads(capsys.readouterr().out or "null")

    return run


def test_a_record_of_format_1_with_a_drop_and_a_return(verify):
    exit_code, words, report = verify(SAMPLE.read_bytes())
    assert exit_code == 0 and report["ok"] and report["finished"] and not report["agreed"]
    assert report["devices"] == [[0], [1, 3], [2]] and report["problem"] is None
    assert report["dropped"] == [{"deal": 1, "seats": [2], "by": [0, 1, 3]}]
    assert report["deals"][0]["seeds"] == [None] * 3 and len(report["deals"][-1]["deck"]) == 52
    assert "In deal 1, Asha, Bo and Di dropped Cy" in words and "Cy came back for deal 3" in words
    assert f"Asha committed to {report['deals'][-1]['commitments'][0][:8]}; the seed matches" in words
    assert "Bo and Di shared one device" in words and report["table"][:4] in words


def test_a_match_that_all_signed(verify):
    exit_code, words, report = verify(Lan(owners=(0, 1, 0, 1), target=2).start().finish()[1].record)
    assert exit_code == 0 and report["agreed"] and report["agreed_score"] == report["score"]
    assert "VERIFIED" in words and "What this cannot prove" in words


def test_one_device_that_dropped_all_the_others_has_only_its_own_word(verify):
    lan = mid_trick(target=4)
    lan.split([0])
    lan[0].auto = AutoVoter(1)
    exit_code, words, report = verify(lan.play_on().until(lambda: lan[0].log.ended)[0].record)
    assert exit_code == 0 and not report["agreed"] and report["dropped"][0]["by"] == [0]
    assert "NOT AGREED" in words and "According to Asha:" in words and "VERIFIED" not in words


def test_a_cheat_is_named(verify):
    lan = just_before("several-deals", Reveal, 3, lambda state, _: state.winner is None)
    _, honest = cheat(lan, 3, lambda *_: bytes(32), colluding=False)
    exit_code, words, report = verify(lan.wait(1) and honest[0].record)
    assert exit_code == 1 and not report["ok"] and report["winner"] == 0
    assert report["problem"]["seats"] == [3] and report["problem"]["entry"] == len(honest[0].items)
    assert "the device of Di revealed another seed" in words


@pytest.mark.parametrize(
    ("change", "exit_code", "said"),
    [
        (lambda data: data[:-9], 3, "cut short"),
        (lambda data: data[:25], 3, "UNFINISHED"),
        (lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:], 1, "blames nobody"),
        (lambda data: b"a shopping list", 1, "is not a record"),
        (lambda data: data.replace(b"record 1", b"record 4", 1), 2, "A newer version of fourhand"),
    ],
)
def test_a_record_that_is_not_whole(verify, change, exit_code, said):
    found, words, report = verify(change(SAMPLE.read_bytes()))
    assert found == exit_code and said in words
    assert exit_code == 2 or (report["ok"], report["finished"]) == (exit_code == 3, False)


def run(capsys, *arguments):
    exit_code = main(["verify", *map(str, arguments)])
    return exit_code, " ".join(capsys.readouterr().out.split())


def test_a_record_of_format_2_with_voided_play_a_drop_and_a_return(verify, capsys):
    exit_code, words, report = verify(SAMPLE_2.read_bytes())
    assert exit_code == 0 and report["agreed"] and report["agreed_score"] == report["score"] == [9, 3]
    assert report["voided_by"] == [0, 1, 2, 3] and report["returned"] == [{"deal": 3, "seats": [1, 3]}]
    assert "PLAY WAS VOIDED" in words and "Asha and Cy went on alone" in words and "VERIFIED" in words
    assert (run(capsys, SAMPLE_2, "--agreed")[0], run(capsys, SAMPLE, "--agreed")[0]) == (0, 4)


def test_a_side_game_is_called_one_and_contradicts_nothing(verify, capsys):
    exit_code, words, report = verify(SIDE_GAME.read_bytes())
    assert exit_code == 3 and report["ok"] and report["side_game"] and "SIDE GAME" in words
    assert run(capsys, SAMPLE_2, SIDE_GAME, SAMPLE)[0] == 0


def test_two_endings_of_one_table_contradict_each_other(capsys, tmp_path):
    lan = mid_trick(owners=(0, 1, 2, 2), target=4)
    step = lan[0].log.step
    lan.split([0])
    for device in lan:
        device.auto = AutoVoter(1)
    lan.play_on().finish()
    (alone := tmp_path / "alone").write_bytes(lan[0].record)
    (rest := tmp_path / "rest").write_bytes(lan[1].record)
    exit_code, words = run(capsys, alone, rest)
    assert exit_code == 1 and f"They part at step {step}" in words
    assert f"Asha signed {alone}. Bo, Cy and Di signed {rest}." in words
    assert main(["verify", str(alone), str(rest), "--json"]) == 1
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first["contradicts"][0]["signed_here"] == second["contradicts"][0]["signed_there"] == [0]


def test_a_device_that_ran_all_four_hands_is_named(verify):
    lan = mid_trick(owners=(0, 1, 0, 1), target=4)
    vote(lan, leave(lan, 1), redeal=True)
    assert (
        "One device, that of Asha and Cy, ran all four hands" in verify(lan.play_on().finish()[0].record)[1]
    )


@pytest.mark.parametrize(
    "record", sorted(SAMPLE.parent.glob("released/*.fourhand")), ids=lambda path: path.stem
)
def test_a_released_programs_record_keeps_its_report(capsys, monkeypatch, record):
    """Beside each is what `verify --json` printed of it at 0f72ffc."""
    monkeypatch.chdir(record.parent)
    assert main(["verify", record.name, "--json"]) == (3 if record.stem == "side-game" else 0)
    then = json.loads(record.with_suffix(".json").read_bytes())
    assert json.loads(capsys.readouterr().out) == then | {"seated": []}


@pytest.mark.parametrize("name", ["preset-alias", "switch-str-for-int"])
def test_a_charter_that_the_manual_calls_invalid_is_refused(verify, name):
    exit_code, _, report = verify((SAMPLE.parent / "faults" / f"{name}.fourhand").read_bytes())
    assert exit_code == 1 and report["problem"]["entry"] == 0 and not report["problem"]["seats"]


def test_a_seed_withheld_after_everyone_signed_the_final_score_leaves_it_agreed(verify):
    exit_code, words, report = verify((SAMPLE.parent / "faults" / "final-reveal-drop.fourhand").read_bytes())
    assert exit_code == 0 and report["agreed"] and "VERIFIED" in words


def test_the_callers_show_after_twelve_tricks_is_a_say():
    log = check((SAMPLE.parent / "faults" / "hidden-13th.fourhand").read_bytes()).log
    bodies = [signed.peek().body for slot in log.slots for signed in slot.entries.values()]
    assert pack("show") in bodies and log.flow.deals[1].moves[-5] == "show" and not log.verdict


def test_a_record_of_format_3_with_a_merge_a_leaver_and_a_newcomer(verify):
    exit_code, words, report = verify(SAMPLE.with_name("record-3.fourhand").read_bytes())
    assert exit_code == 0 and report["agreed"] and report["voided_by"] and report["version"] == 3
    assert report["seated"] == [{"deal": 3, "seat": 1, "name": "Ed"}] and report["names"][1] == "Bo"
    assert "Bo left before deal 3" in words and "Ed took the seat of Bo" in words


def test_a_hand_that_one_device_could_work_out_is_named(verify):
    words = verify(Lan(owners=(0, 0, 0, 1), target=1).start().finish()[1].record)[1]
    assert "it could work out Di's hand" in words


def test_it_leads_with_the_verdict_shows_every_hand_and_keeps_the_seals_for_full(capsys):
    record = SAMPLE.with_name("record-3.fourhand")
    words, report = run(capsys, record)[1], check(record.read_bytes())
    assert words.startswith("VERIFIED") and "committed to" not in words
    assert words.index("nobody could stack") < words.index("cannot prove") < words.index("How the luck fell")
    deal = next(deal for deal in report.deals if deal.deck)
    for name, hand in zip(deal.lineup.names, deal.hands, strict=True):
        assert f"{name}: {card_names(sort_hand(hand))}" in words.replace(" (bot)", "")


def test_it_says_how_a_record_stands_to_this_computers_own(capsys, home, tmp_path):
    lan = mid_trick(owners=(0, 1, 0, 1), target=4)
    start = [*lan[1].items, sequel_of([lan[1]], lan[1].log)]
    (theirs := tmp_path / "theirs").write_bytes(lan.play_on().finish()[1].record)
    assert f"your screen showed {lan.charter.fingerprint}" in run(capsys, theirs)[1]
    own = Home().record_of(lan.charter, lan[0].key)
    own.parent.mkdir(parents=True)
    own.write_bytes(lan[0].record)
    assert "own record" in run(capsys, own)[1] and "your screen" not in run(capsys, own)[1]
    assert "It matches this computer's own copy" in run(capsys, theirs)[1]
    lan[0].table = None
    theirs.write_bytes(switch_to(lan[1], start).lan.finish()[1].record)
    assert "It does NOT match" in run(capsys, theirs)[1]


def test_a_terminal_is_given_the_verdict_again_if_it_has_scrolled_away(capsys, monkeypatch):
    assert run(capsys, SAMPLE_2)[1].count("VERIFIED") == 1
    monkeypatch.setattr(command, "is_terminal", lambda stream: True)
    monkeypatch.setenv("LINES", "500")
    assert run(capsys, SAMPLE_2)[1].count("VERIFIED") == 1
    monkeypatch.setenv("LINES", "24")
    verdict = "VERIFIED. The match was fair, and everyone signed the result: Asha and Cy won 9-3."
    words = run(capsys, SAMPLE_2)[1]
    assert words.startswith(verdict) and words.endswith(verdict)
    assert f"{SAMPLE_2}: {verdict} {SIDE_GAME}: SIDE GAME" in run(capsys, SAMPLE_2, SIDE_GAME)[1]


def test_a_terminal_is_told_of_the_check_before_it_begins(capsys, monkeypatch):
    told, real = [], command.verify
    monkeypatch.setattr(command, "verify", lambda path: told.append(capsys.readouterr().err) or real(path))
    run(capsys, SAMPLE_2)
    monkeypatch.setattr("cli.commands.common.progress.is_terminal", lambda stream: True)
    run(capsys, SAMPLE_2)
    assert not told[0] and "Checking every shuffle" in told[1]


def test_the_winners_come_first_all_through_and_each_score_says_whose_it_is(verify):
    records = (Lan(target=1, seed=seed).start().finish()[0].record for seed in range(20))
    _, words, report = verify(next(record for record in records if check(record).winner == 1))
    theirs, ours = report["score"]
    assert (
        f"Bo and Di won {ours}-{theirs}." in words and f"Score: Bo & Di {ours}, Asha & Cy {theirs}." in words
    )
    teams = re.findall("Bo & Di|Asha & Cy", words)
    assert teams == ["Bo & Di", "Asha & Cy"] * (len(teams) // 2)
