"""A person leaves, or stands in, and the match is still one record."""

from tests.cli.plain.typist import PlainTerminal, an_answer
from tests.lan.outcome import agreed_report
from tests.lan.timing import at, slow_bot

RULES = ("all-fours", "--rule", "target=30")
TURN = r"Your hand: ([^\r]*)\r\n(Your turn[^\r]*)\r\n"


def leave_after_this_deal(person):
    hand, question = person.reads(TURN)
    person.types("quit")
    person.reads(r"Leave the match\?")
    person.types("later")
    person.reads("You are leaving after this deal")
    while question:
        person.types(an_answer(question, hand))
        hand, question = person.reads(f"{TURN}|You left")


def test_a_leavers_seat_goes_to_the_queue_with_no_question_and_everyone_has_signed(lab):
    host = lab.fourhand(1, "host", *RULES, "--name", "Asha", "--auto", "easy")
    link = host.wait_for("hosting")["link"]
    terminal, process = lab.terminal(2, "join", link, "--name", "Bo", "--seat", 1)
    bo = PlainTerminal(terminal)
    bo.reads("You have a seat")
    others = lab.fourhand(3, "join", link, "--seats", "human:Cy,human:Di", "--auto", "easy")
    host.wait_for("started")
    ed = lab.fourhand(4, "join", link, "--name", "Ed", "--queue", "--auto", "easy")
    ed.wait_for("committed")
    leave_after_this_deal(bo)

    report = agreed_report(lab, [host, others, ed])
    (seated,) = report["seated"]
    assert report["agreed"] and report["names"][1] == "Bo" and (seated["seat"], seated["name"]) == (1, "Ed")
    assert {deal["how"] for deal in report["deals"]} == {"played"} and process.wait(30) == 0
    for program in (host, others, ed):
        assert [event["event"] for event in program.told("started", "left", "seated")] == [
            "started",
            "left",
            "seated",
        ]
    assert ed.told("cards")[0]["deal"] == seated["deal"]


def test_an_onlooker_stands_in_for_a_player_who_was_dropped(lab, tmp_path):
    auto, dawdle = slow_bot(tmp_path)
    dawdle.write_text("0.3")
    host = lab.fourhand(1, "host", *RULES, "--seats", "me,open,open,easy", "--auto", auto, "--drop-after", 1)
    link = host.wait_for("hosting")["link"]
    bo, cy = (lab.fourhand(k, "join", link, "--seat", k - 1, "--auto", "easy") for k in (2, 3))
    at("trick", bo, bo.process.kill)
    host.wait_for("dropped")
    ed = PlainTerminal(lab.terminal(4, "watch", link, "--name", "Ed")[0])
    ed.reads("Type help at any time")
    ed.insists("help", "stand in 1", "quit")  # it is offered once the record is checked as far as the drop
    ed.insists("stand in 1", "You have asked", "Type it again")  # the input guard may refuse it
    host.wait_for("seated")
    dawdle.unlink()
    leave_after_this_deal(ed)

    report = agreed_report(lab, [host, cy])
    assert [each["name"] for each in report["seated"]] == ["Ed"] and not report["agreed"]
    assert len(host.told("started")) == 1 and not host.told("back")
