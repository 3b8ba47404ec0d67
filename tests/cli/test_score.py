import io
import json
import re
from argparse import Namespace
from pathlib import Path

import pytest

from cli.commands import score
from cli.commands.common import deal_file
from cli.failure import Failure
from p2p.engine import DECK
from tests.engine.stacked import all_fours, court_piece, tricks_won_by

BRIDGE_BOARDS = Path(__file__).parents[3] / "shared" / "data" / "bridge-boards.jsonl"

HEARTS = {
    "game": "court-piece",
    "dealer": 3,
    "deck": court_piece(["3H 2D", "AH 7D", "TH 3D", "KH 4D"], trump="S").deck,
    "moves": ["trump S", "KH", "3H", "AH", "TH"],
}
REVOKE = HEARTS | {"moves": [*HEARTS["moves"], "7D", "3D", "4D", HEARTS["deck"][8]]}
THROWN_IN = {"game": "all-fours", "dealer": 3, "deck": all_fours("AH 6H 9H").deck, "moves": ["beg", "run"]}


def lines(*deals):
    return "".join(json.dumps(deal) + "\n" for deal in deals)


@pytest.fixture
def referee(tmp_path, capsys):
    def run(content, as_json=True):
        path = tmp_path / "deals.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        code = score.run(Namespace(file=str(path), json=as_json))
        out = capsys.readouterr().out
        return code, [json.loads(line) for line in out.splitlines()] if as_json else out

    return run


def test_a_deal_in_progress(referee):
    code, [ruling] = referee(lines(HEARTS))
    assert code == 0
    assert set(ruling.pop("legal")) == set(HEARTS["deck"][1::4]) - {"AH"}
    assert ruling == {
        "trump": "S",
        "tricks": [{"leader": 3, "cards": ["KH", "3H", "AH", "TH"], "winner": 1}],
        "tricks_won": [0, 1],
        "score": [0, 0],
        "over": False,
        "to_move": 1,
        "next_dealer": None,
        "winner": None,
    }


def test_the_manuals_example(referee):
    def last_json_in(page):
        text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
        return re.findall(r"```json\n(.*?)```", text, re.DOTALL)[-1]

    deal, ruling = last_json_in("rules.md"), last_json_in("scripts.md")
    assert referee(deal) == (0, [json.loads(ruling)])


def test_all_fours_has_no_trump_until_play_starts(referee):
    _, [begged, given] = referee(
        lines(THROWN_IN | {"moves": ["beg"]}, THROWN_IN | {"moves": ["beg", "take-one"]})
    )
    assert (begged["trump"], begged["to_move"], begged["legal"]) == (None, 3, ["take-one", "run"])
    assert (given["trump"], given["score"]) == ("H", [1, 1])


def test_a_thrown_in_deal_is_over_with_the_same_dealer(referee):
    _, [ruling] = referee(lines(THROWN_IN))
    assert (ruling["over"], ruling["to_move"], ruling["legal"]) == (True, None, [])
    assert (ruling["score"], ruling["next_dealer"], ruling["winner"]) == ([0, 3], 3, None)


def test_a_preset_a_switch_and_a_score_decide_the_match(referee):
    deal = tricks_won_by("1111111", "hokm")
    written = {
        "game": "court-piece",
        "rules": "hokm",
        "switches": {"target": 5},
        "score": [4, 2],
        "dealer": 3,
    }
    written |= {"deck": deal.deck, "moves": deal.state.moves}
    _, [ruling] = referee(lines(written))
    assert (ruling["score"], ruling["next_dealer"], ruling["winner"]) == ([4, 5], None, 1)
    assert "Court: 3 to seats 1 and 3." in referee(lines(written), as_json=False)[1]


@pytest.mark.parametrize(
    ("deal", "error", "move"),
    [
        (REVOKE, "You hold a diamond, so you must play one.", 8),
        (HEARTS | {"moves": ["trump S", "beg"]}, "Play has started, so you must play a card.", 1),
        (HEARTS | {"moves": ["trump S", "1H"]}, "'1H' is not a card or a move.", 1),
        (THROWN_IN | {"moves": ["beg", "run", "stand"]}, "The deal is over.", 2),
    ],
)
def test_an_illegal_move_is_named_and_later_deals_are_still_scored(referee, deal, error, move):
    code, [refused, later] = referee(lines(deal, HEARTS))
    assert (code, refused, later["tricks_won"]) == (1, {"error": error, "move": move}, [0, 1])


def test_the_report_for_people(referee):
    code, report = referee(lines(THROWN_IN, REVOKE), as_json=False)
    assert code == 1
    assert report.splitlines() == [
        "Deal 1: All Fours (trinidad), dealt by seat 3",
        "  Kicked: A♥ 6♥ 9♥",
        "  Said: beg, run",
        "  Kick (A♥): 1 to seats 1 and 3.",
        "  Kick (6♥): 2 to seats 1 and 3.",
        "  Score: 0 to seats 0 and 2, 3 to seats 1 and 3. The match is to 14.",
        "  The deal is thrown in. Seat 3 deals next.",
        "",
        "Deal 2: Court Piece (sundial), dealt by seat 3",
        "  Trump: ♠ spades",
        "  Trick  1: seat 3 leads  K♥  3♥  A♥ 10♥  seat 1 wins",
        "  Trick  2: seat 1 leads  7♦  3♦  4♦      unfinished",
        "  Tricks: 0 to seats 0 and 2, 1 to seats 1 and 3.",
        "  Score: 0 to seats 0 and 2, 0 to seats 1 and 3. The match is to 3.",
        '  Move 8 (counting from 0), "2C", is refused. You hold a diamond, so you must play one.',
        "  Seat 0 is to move: K♦ 9♦ 2♦",
    ]


AS_TYPED = {
    "Game": "Court Piece",
    "rules": None,
    "dealer": "3",
    "deck": [card.replace("T", "10").lower() for card in HEARTS["deck"]],
    "moves": ["Trump spades", "k♥", "3h", "♥A", "♥10"],
    "note": {"played at": ["Lahore"]},
}


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(json.dumps(AS_TYPED, ensure_ascii=False) * 2, id="as typed"),
        pytest.param(json.dumps(HEARTS, indent=4) + "\n" + json.dumps(HEARTS, indent="\t"), id="indented"),
        pytest.param("\r\n" + lines(HEARTS, HEARTS).replace("\n", "\r\n \r\n"), id="CRLF and blank lines"),
        pytest.param(lines(HEARTS).encode("utf-8-sig") * 2, id="two files with BOMs, joined"),
        pytest.param(lines(HEARTS, HEARTS).encode("utf-16"), id="from PowerShell"),
    ],
)
def test_files_as_people_save_them(referee, content):
    assert referee(content) == referee(lines(HEARTS, HEARTS))


def test_a_dash_reads_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines(HEARTS).encode())))
    assert score.run(Namespace(file="-", json=True)) == 0
    assert json.loads(capsys.readouterr().out)["to_move"] == 1


BAD_FILES = {
    "holds no deal": " \n",
    "not UTF-8": b'{"game": "caf\xe9"}',
    "line 3: This is not JSON": lines(HEARTS) + '{"game":\n oops}',
    'line 1: This is not JSON. Unterminated string at: "cou': '{"game": "cou',
    "Expecting value at: // my deals": "// my deals\n" + lines(HEARTS),
    "Expecting ',' delimiter here.": '{"dealer": 3',
    "Remove the comma": '{"dealer": 3,\n}',
    "comma after the last item": '{"moves": ["beg",]}',
    "one on each line": lines([HEARTS]),
    "line 2: The deck repeats 3C and lacks 2C.": lines(HEARTS, HEARTS | {"deck": ["3C", *DECK[1:]]}),
    'needs "dealer"': lines({"game": "hokm", "deck": DECK}),
    '"dealer" must be a seat': lines(HEARTS | {"dealer": 4}),
    "must be a seat, from 0 to 3": lines(HEARTS | {"dealer": True}),
    '"deck" must be a list': lines(HEARTS | {"deck": " ".join(DECK)}),
    '"moves" must be a list': lines(HEARTS | {"moves": [7]}),
    '"score" must be': lines(HEARTS | {"score": [0, -1]}),
    "already over": lines(HEARTS | {"score": [0, 3]}),
    "Did you mean hokm?": lines(HEARTS | {"rules": "hokum"}),
    "kick-card is a switch of All Fours": lines(HEARTS | {"switches": {"kick-card": 2}}),
    "'Dealer' is given twice": lines(HEARTS | {"Dealer": 0}),
    "nests more than 16 deep": '{"note":' + "[" * 16 + "]" * 16 + "}",
    "It nests more than": "[" * 50_000,
    "64,000 characters at most": lines(HEARTS | {"note": "x" * 64_000}),
    "One deal may take": lines(HEARTS | {"moves": ["AS"] * 20_000}),
    "number is too long": '{"dealer":' + "9" * 5000 + "}",
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_wrong_usage_and_the_cause_is_named(referee, cause):
    with pytest.raises(Failure) as failure:
        referee(BAD_FILES[cause])
    assert cause in str(failure.value)
    assert failure.value.exit_code == 2


def test_an_enormous_file_is_refused(referee):
    with pytest.raises(Failure, match="larger than 32 MB"):
        referee(b" " * (deal_file.MAX_FILE + 1))


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_read(tmp_path, name):
    with pytest.raises(Failure, match="Cannot read"):
        score.run(Namespace(file=str(tmp_path / name), json=False))


@pytest.mark.skipif(not BRIDGE_BOARDS.exists(), reason="the bridge boards are not beside this checkout")
def test_bridge_boards_come_to_their_recorded_number_of_tricks(referee):
    """Bridge wins tricks as Court Piece does. The boards are from BSalita/Calculate_PBN_Results (MIT)."""
    boards = [json.loads(line) for line in BRIDGE_BOARDS.read_text(encoding="utf-8").splitlines()]
    deals = [
        {
            "game": "court-piece",
            "dealer": 0,  # the opening leader
            "deck": [board["hands"][(k + 1) % 4][k // 4] for k in range(52)],
            "moves": ["trump " + board["trump"], *board["plays"]],
        }
        for board in boards
    ]
    code, rulings = referee(lines(*deals))
    assert boards
    assert code == 0
    assert [ruling["tricks_won"] for ruling in rulings] == [
        [board["leader_side_tricks"], 13 - board["leader_side_tricks"]] for board in boards
    ]
