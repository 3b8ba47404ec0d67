"""A past match, line by line, for someone at a terminal."""

from pathlib import Path

from tests.cli.plain.typist import at_a_terminal

SAMPLE = Path(__file__).parents[2] / "samples" / "record-1.fourhand"


def test_a_listener_weighs_choices_follows_the_chances_and_tries_a_deal_again():
    with at_a_terminal("replay", str(SAMPLE)) as (typist, program):
        typist.reads("Deal 1 cannot be opened")
        typist.reads("unchecked so far(?s:.*)has passed its checks")
        typist.types("try")
        typist.reads("cannot be tried again")
        typist.types("chance")
        typist.reads(r"for Asha and Cy(?s:.*)After deal 1, at 0-\d: \d+%")
        typist.types("next")
        typist.types("costly")
        name, move = typist.reads(r"Deal \d, [\w ]+: (\w+) chose ([^;]+); .* was [a-z ]+ better")
        typist.types("worth")
        (worths,) = typist.reads(r"Points to expect: (.*)\n")
        assert f"{move} " in worths
        typist.types("try")
        typist.reads(rf"You are {name}\.(?s:.*)Practice: back to deal(?s:.*)Your turn")
        typist.types("quit")
        typist.reads("back in the replay")
        typist.types("quit")
        assert program.wait(60) == 0
