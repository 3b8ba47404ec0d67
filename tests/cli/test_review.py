"""Looking back: `fourhand review`, and the coach's part of a replay.

Most of these put a quick judge in the coach's place: the first legal move is best, and the last is costly.
"""

import json
from concurrent.futures import Future
from functools import cache
from pathlib import Path

import pytest

from cli import screen
from cli.main import main
from cli.session.replay import Replay
from cli.settings import Settings
from cli.words.plot import plot
from cli.words.review import Chance, Decision, account, regret
from cli.words.voice import Voice
from p2p.bots import Judgement
from p2p.bots.judge_pool import JudgePool
from p2p.engine import DECK, OpenDeal, choose_rules
from tests.cli.players import at_table, known_deal, play_out, terminal_test
from tests.cli.session.following import following
from tests.cli.terminal import showing
from tests.table.lan import NAMES, Lan

REAL_JUDGE_DEALS = JudgePool.judge_deals
SAMPLE = Path(__file__).parents[1] / "samples" / "record-1.fourhand"


def quick_judge(view, played):
    worths = {move: -0.5 if move == view.legal[-1] else 0.0 for move in view.legal}
    return Judgement(played, view.legal[0], 0 - worths[played], worths, "It comes first.")


@pytest.fixture(autouse=True)
def judged(monkeypatch):
    views = []

    def judging(view, move):
        views.append(view)
        return quick_judge(view, move)

    def submit(pool, view, move):
        (future := Future()).set_result(judging(view, move))
        return future

    def judge_deals(pool, deals):
        return ([judging(*decision) for decision in deal] for deal in deals)

    monkeypatch.setattr("cli.session.review.judge_sparingly", judging)
    monkeypatch.setattr(JudgePool, "submit", submit)
    monkeypatch.setattr(JudgePool, "judge_deals", judge_deals)
    return views


@cache
def played(rules, target):
    return Lan(rules, owners=(0, 0, 0, 0), target=target).start().finish()[0]


def replay_of(rules="hidden-rung", target=3):
    report = played(rules, target).verify()
    return Replay(report.charter.rules, NAMES, report.deals)


@pytest.fixture
def run(capsys, tmp_path):
    def command(name, data, *options, exit_code=0):
        (path := tmp_path / "record").write_bytes(data)
        assert main([name, str(path), *options]) == exit_code
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in options else " ".join((out + err).split())

    return command


@pytest.mark.parametrize("record", [lambda: played("hidden-rung", 3).record, SAMPLE.read_bytes])
def test_every_choice_is_judged_under_the_index_that_verify_gives_it(run, record):
    found, verified = run("review", record(), "--json"), run("verify", record(), "--json")
    assert [deal["deal"] for deal in found["deals"]] == [deal["deal"] for deal in verified["deals"]]
    every = []
    for deal, recorded in zip(found["deals"], verified["deals"], strict=True):
        assert all(recorded["moves"][each["index"]] == each["move"] for each in deal["decisions"])
        assert bool(deal["decisions"]) == bool(recorded["deck"] and recorded["moves"])
        every += deal["decisions"]
    assert list(every[0]) == ["index", "seat", "move", "best", "cost", "why"]
    for seat, line in enumerate(found["seats"]):
        costs = [each["cost"] for each in every if each["seat"] == seat]
        assert line == {"seat": seat, "name": NAMES[seat], "decisions": len(costs), "cost": sum(costs)}


def test_the_judge_sees_only_what_the_player_could_and_no_forced_move(run, judged):
    run("review", played("hidden-rung", 3).record, "--json", "--seat", "2")
    expected = []
    for deal in played("hidden-rung", 3).verify().deals:
        position = OpenDeal.start(deal.start, deal.deck)
        for move in deal.moves:
            expected.append(position.view())
            position = position.after(move)
    assert judged == [view for view in expected if view.seat == 2 and len(view.legal) > 1]
    assert all(view.state.trump is None for view in judged if view.state.face_down)


def test_the_real_coach_judges_a_record_of_the_first_release(run, monkeypatch):
    monkeypatch.setattr(JudgePool, "judge_deals", REAL_JUDGE_DEALS)
    found = run("review", SAMPLE.read_bytes(), "--json", "--seat", "0")
    every = [each for deal in found["deals"] for each in deal["decisions"]]
    assert [line["seat"] for line in found["seats"]] == [0] and every
    assert all(each["cost"] >= 0 and each["why"] for each in every)
    assert all(each["cost"] == 0 for each in every if each["move"] == each["best"])


def test_a_person_is_told_the_totals_the_worst_moves_and_what_was_not_judged(run):
    text = run("review", SAMPLE.read_bytes())
    assert all(f"{name}: " in text for name in NAMES) and "was much better." in text
    assert "Coach to Asha: “It comes first.”" in text
    assert "Deal 1 is not judged" in text and "A bot had this seat in deal 2." in text and "█" in text
    spoken = run("review", SAMPLE.read_bytes(), "--plain")
    assert "At the start, at 0-0: 50%." in spoken and "at 4-9: 0%." in spoken and "█" not in spoken


@pytest.mark.parametrize(
    ("costs", "told"),
    [
        ([0, 0.03], "You: 2 choices, and no costly mistake."),
        (
            [0.25],
            "You: 1 choice, and 1 costly mistake. At that rate, mistakes give away a point every 4 deals.",
        ),
        ([0.7], "give away about 1 point a deal."),
        (
            [3, 0.2, 0],
            "3 choices, and 2 costly mistakes. At that rate, mistakes give away about 3 points a deal.",
        ),
    ],
)
def test_a_total_is_told_in_whole_numbers(costs, told):
    judged = [(Decision(1, None, "2S"), Judgement("2S", "AS", cost, {}, "")) for cost in costs]
    assert told in account(Voice(NAMES, you=0), 0, judged)


def test_a_damaged_record_and_a_seat_that_is_none_are_refused(run):
    data = SAMPLE.read_bytes()
    assert "fails its checks" in run("review", data[:900] + b"?" + data[901:], exit_code=1)
    assert "nothing to review" in run("review", data[:1000], exit_code=1)
    assert "from 0 to 3" in run("review", data, "--seat", "4", exit_code=2)


def test_the_plot_rises_for_the_team_on_top_and_fits_any_match():
    chances = [Chance(deal, (0, 0), chance) for deal, chance in enumerate([0.5, 0.75, 0.4, 0])]
    rows = [line[6:].ljust(15) for line in plot(Voice(NAMES), 0, chances)[1:12]]
    columns = ["".join(row[x] for row in rows) for x in (0, 5, 10)]
    assert columns == ["  ▄██─     ", "     ─█    ", "     ─█████"]
    long_match = [Chance(deal, (0, 0), 0.7) for deal in range(198)]
    assert max(map(len, plot(Voice(NAMES), 1, long_match, shown=197))) <= 74


@terminal_test
async def test_jumps_visit_every_costly_move_in_both_directions():
    replay, there = replay_of(), []
    while not await replay.jump(1, own=False):
        there.append((replay.at, replay.bottom))
    costly = [
        (at, made.seat) for at, made in replay.judge.decisions.items() if made.move == made.view.legal[-1]
    ]
    assert there == costly
    back = [replay.at]
    while not (refusal := await replay.jump(-1, own=True)):
        back.append(replay.at)
    seat = costly[-1][1]
    assert back[::-1] == [at for at, by in costly if by == seat] and f"by {NAMES[seat]} before" in refusal


@terminal_test
async def test_any_position_can_be_tried_again_from_any_seat():
    replay = replay_of()
    for at, made in list(replay.judge.decisions.items())[:40:3]:
        replay.at, replay.bottom = at, made.seat
        async with following(replay.attempt("easy")) as follower:
            picture = await follower.until(lambda now: now.turn)
            assert (
                set(picture.turn.legal) == set(made.view.legal) and picture.bottom.hidden == made.view.hidden
            )
            assert set(picture.bottom.hand) == set(made.view.hand)
            assert [place.hand for place in picture.places[1:]] == [None] * 3


def test_the_chance_in_the_panel_follows_a_score_that_changes_within_a_deal():
    replay = replay_of("trinidad", 14)
    shown = {}
    for at, moment in enumerate(replay.moments):
        facts = [fact for fact in replay.picture_at(at).facts if fact.name == "Chance"]
        if facts and moment.scene.state:
            shown[moment.scene.state.score] = shown.get(moment.scene.state.score, set()) | {facts[0].value}
    assert all(len(values) == 1 for values in shown.values())
    assert all((values == {"50% to 50%"}) == (a == b) for (a, b), values in shown.items())


@terminal_test
async def test_the_screen_marks_a_costly_move_weighs_it_and_lets_it_be_tried_again():
    replay = replay_of()
    async with showing(screen.step_through(replay, Settings(pace="instant", coach=False))) as terminal:
        await terminal.sees("Chance 50% to 50%")
        terminal.press("]")
        await terminal.sees("Costly:")
        assert "-0.50 chosen" in terminal.prose and "Points to expect" in terminal.text
        terminal.press("left")
        await terminal.sees("▲?")
        terminal.press("c")
        await terminal.sees("Chance of winning the match")
        terminal.press("x", "right")
        await terminal.sees("Costly:")
        at = replay.at
        terminal.press("t")
        await terminal.sees("Your turn")
        assert "Practice: back to deal 1" in terminal.text
        terminal.press("escape")
        await terminal.sees("Costly:")
        assert replay.at == at


@pytest.mark.parametrize("hints", [True, False])
@terminal_test
async def test_a_phone_gets_the_review_of_its_own_deal_where_hints_are_allowed(judged, hints):
    match = known_deal("court-piece")
    match.hints = hints
    async with following(match, on_phone=True) as follower:
        await follower.play_out()
        (review,) = (action for action in follower.session.picture.actions if action.word == "review")
        assert review.listed == hints
        for _ in range(2):
            follower.session.do(review)
            picture = await follower.until(lambda now: not now.thinking)
    readings = [each.news.reading for each in follower.pictures if each.news.reading]
    if hints:
        assert readings[0] == readings[1] and f"You: {len(judged)} choices" in readings[0].lines[0]
        assert {view.seat for view in judged} == {0}
    else:
        assert "Hints are off" in picture.refusal and not readings and not judged


@terminal_test
async def test_an_onlooker_who_asks_for_a_review_is_told_why_there_is_none():
    async with following(known_deal("court-piece"), seats=()) as follower:
        (review,) = (action for action in follower.session.picture.actions if action.key == "r")
        follower.session.do(review)
        assert not review.listed and "only watching" in follower.session.picture.refusal


@terminal_test
async def test_without_hints_the_key_says_so_however_soon_after_the_score_it_comes():
    match = known_deal("all-fours")
    match.hints = False
    async with at_table(match) as terminal:
        await play_out(terminal)
        terminal.press("r", after=0)
        await terminal.sees("and so are reviews")


@pytest.mark.parametrize(("cost", "degree"), [(0.13, "a little"), (0.15, "clearly"), (0.4, "much")])
def test_a_cost_is_told_in_words(cost, degree):
    start = choose_rules("all-fours").start(dealer=3)
    decision = Decision(1, OpenDeal.start(start, DECK).view(), "stand")
    judgement = Judgement("stand", "beg", cost, {}, "")
    told = regret(Voice(NAMES, you=0), str, (decision, judgement))
    assert told == f"Before play: you chose stand; beg was {degree} better."
