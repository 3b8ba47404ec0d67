"""`--plain`, as a separate program with its input and output piped or on a pseudo-terminal."""

import re
import signal
import subprocess
import sys

import pytest

from cli.games import words_for
from p2p.engine import choose_rules
from tests.cli.plain.typist import OFFLINE, SEEDED, an_answer, at_a_terminal, environment, piped
from tests.cli.players import CARD, save_settings


def test_a_whole_match_is_played_line_by_line():
    save_settings()
    arguments = ["play", "all-fours", "--rule", "target=5", "--seats", "me,easy,easy,easy"]
    command, said = [*SEEDED, *arguments, "--name", "\x1b[31mAsha\x07", *OFFLINE], []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, encoding="utf-8", env=environment()) as program:
        for line in program.stdout:
            if line.startswith("Your turn."):
                print(an_answer(line, said[-1]), file=program.stdin, flush=True)
            said.append(line)
    assert program.returncode == 0
    assert said[1] == "Asha and Reza (bot) play against Mina (bot) and Zara (bot). You are Asha.\n"
    verdict, result, heading, ours, theirs = said[-5:]
    assert "verified" in verdict and "win the match" in result and heading == "Match\n"
    assert re.fullmatch(r" +\d+  You & Reza \(bot\)( ★)?\n", ours) and ("★" in ours) != ("★" in theirs)
    assert not any(cry in "".join(said) for cry in ("Bullseye!", "have won it", "have caught"))
    assert all(line.rstrip("\n").isprintable() for line in said)


def test_was_it_fair_is_offered_at_the_end_and_answered_with_the_verdict_first():
    save_settings()
    arguments = "play", "all-fours", "--rule", "target=1", "--name", "Asha", "--seats", "me,easy,easy,easy"
    with at_a_terminal(*arguments, fourhand=SEEDED) as (asha, program):
        while not (read := asha.reads(r"(Your hand: [^\n]*\n)(Your turn[^\n]*)\n|Or type (.*fair)"))[2]:
            asha.types(an_answer(read[1], read[0]))
        asha.types("fair")
        asha.reads(r"fair\r\nVERIFIED\. The match was fair")
        for part in ("was sealed", "cannot prove", r"Deal 1, dealt by", r"  Zara \(bot\): \S+ \S+"):
            asha.reads(part)
        asha.types("no")
        assert program.wait(60) == 0


def test_an_onlooker_and_a_player_talk_and_react(monkeypatch, tmp_path):
    save_settings()
    hosting = "host", "hokm", "--name", "Asha", "--seats", "me,easy,easy,easy", "--port", "0"
    with at_a_terminal(*hosting) as (asha, _):
        (link,) = asha.reads(r"(fourhand://\S+)")
        asha.reads("Start the match")
        asha.types("1")
        asha.reads("Your turn")
        monkeypatch.setenv("FOURHAND_HOME", str(tmp_path / "Zed"))
        with at_a_terminal("watch", link, "--name", "Zed") as (zed, _):
            zed.reads("Everyone has")
            zed.types("say lead a trump")
            asha.reads(r"Zed \(watching\): “lead a trump”")
            asha.types("oops")
            zed.reads("Asha: “Oops.”")


def test_a_lesson_takes_moves_as_people_type_them_and_answers_questions():
    lines = ["nonsense", "Hearts", "ah", "♦6", "last", "table", "help", "quit"]
    done = piped(["learn", "court-piece"], lines)
    for words in (
        "'nonsense' is not a card or a move.",
        "Not A♥: A♦ was led. You hold a diamond, so you must play one. You can play 6♦.",
        "The last trick: Di A♦, you 6♦, Bo 3♦, Cy 2♦. Di won it.",
        "Tricks: 0 for you and Cy, 1 for Bo and Di.",
        "Type forced on or forced off.",
    ):
        assert words in done.stdout
    assert done.stdout.count("Your hand: 7♠ A♥ K♥ 9♥ 4♣.") == 1
    assert done.returncode == 130


def test_the_front_door_is_a_numbered_list_and_letters_stand_in_for_missing_suits():
    done = piped([], ["99", "game", "all fours", "learn"], PYTHONIOENCODING="ascii")
    assert "1. Quick game: you and three bots" in done.stdout
    assert "There is no choice '99'" in done.stdout
    assert "Your hand: 10S 4S AH 2H KD 3D." in done.stdout
    assert (done.returncode, done.stderr) == (2, "The input ended.\n")


def test_hot_seat_leaves_no_hand_on_the_screen_or_in_the_scrollback_and_quitting_asks_first():
    save_settings()
    with at_a_terminal("play", "--seats", "human:A,human:B,human:C,human:D", fourhand=SEEDED) as (
        typist,
        program,
    ):
        typist.reads("type go")
        for _ in range(4):
            assert "Your hand" not in typist.can_see
            cut = set(CARD.findall(" ".join(re.findall("The cut.*", typist.can_see))))
            typist.types("go")
            hand, question = typist.reads(r"Your hand: (.*)\n(.*)\n")
            assert hand.strip() in typist.can_see
            typist.types(move := an_answer(question, hand))
            typist.reads("type go")
            assert set(CARD.findall(hand)) & set(CARD.findall(typist.can_see)) <= {move} | cut
        typist.types("quit")
        typist.reads("Leave the match")
        typist.types("no")
        typist.reads("You stay")
        typist.types("quit")
        typist.reads("Leave the match")
        typist.types("yes")
        typist.reads("You left the match.*fourhand resume")
        assert program.wait(60) == 130


def test_learn_goes_through_both_games_and_on_to_a_real_match():
    save_settings()
    with at_a_terminal("learn") as (typist, _):
        games = map(choose_rules, ("court-piece", "all-fours"))
        plans = [plan for rules in games for plan in words_for(rules).lessons(rules)]
        offers = ("learn All Fours", "learn the dealer's choice", "play a real match")
        for plan, afterwards in zip(plans, offers, strict=True):
            for step in (step for step in plan.moves if step.words):
                typist.reads("Your turn")
                typist.types(step.move)
            while (turn := typist.reads(rf"Your hand: (.*)\n(Your turn.*)\n|want to {afterwards}"))[0]:
                typist.types(an_answer(turn[1], turn[0]))
            typist.types("yes")
        typist.reads(r"All Fours, first to 14(?s:.*)The shuffle is sealed")


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C leaves at once there")
def test_ctrl_c_asks_first_and_a_second_one_leaves():
    save_settings()
    with at_a_terminal("play", "--seats", "me,phone,easy,easy", fourhand=SEEDED) as (typist, program):
        typist.reads("No phone can open this link(?s:.*)Your hand")
        program.send_signal(signal.SIGINT)
        typist.reads("Leave the match")
        typist.types("no")
        typist.reads("You stay")
        program.send_signal(signal.SIGINT)
        typist.reads("Leave the match")
        program.send_signal(signal.SIGINT)
        typist.reads("You left the match.*fourhand resume")
        assert program.wait(60) == 130
