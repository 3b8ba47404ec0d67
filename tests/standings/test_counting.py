"""Which records count, and for whom."""

from pathlib import Path

from p2p.table.auto_voter import AutoVoter
from p2p.table.charter import Opening
from p2p.wire import pack
from tests.standings.records import first_deal_with, played, split, table
from tests.table.cheating import signed
from tests.table.legacy import drop_by
from tests.table.liar import sequel_of, switch_to

SAMPLE = Path(__file__).parents[1] / "samples" / "record-1.fourhand"


def result(player):
    return player["played"], player["won"], player["points_for"], player["points_against"]


def as_in(device, team):
    script = device.log.flow
    return 1, int(script.winner == team), script.score[team], script.score[1 - team]


def test_every_devices_copy_is_one_match(standings):
    lan = played(owners=(0, 1, 0, 1))
    found = standings(ours=lan[0].record, theirs=lan[1].record, again=lan[0].record)
    assert (found["matches"], found["unagreed"], found["left_out"]) == (1, 0, [])
    assert result(found["by_name"]["Cy"]) == as_in(lan[0], 0)
    assert result(found["by_name"]["Bo"]) == as_in(lan[0], 1)
    assert sorted(pair["names"] for pair in found["pairs"]) == [["Asha", "Cy"], ["Bo", "Di"]]
    assert [player["won"] for player in found["players"]] == [1, 1, 0, 0]


def test_spellings_are_one_player_and_bots_are_nobody(standings):
    found = standings(
        a=played(("Zoë Ann", "Bot 1", "Cy", "Di"))[0].record,
        b=played(("cy", "Bot 1", "ZOE\u0308ANN", "Bot 3"))[0].record,
        c=played(("Di", "Zoë Ann", "علی\u200cرضا", "Ｃｙ"))[0].record,
        d=played(("علي رضا", "Cy", "Bot 2", "Bot 3"))[0].record,
    )
    times = {name: player["played"] for name, player in found["by_name"].items()}
    assert times == {"Zoë Ann": 3, "Cy": 4, "Di": 2, "علی\u200cرضا": 2}
    assert {tuple(pair["names"]): pair["played"] for pair in found["pairs"]} == {
        ("Cy", "Zoë Ann"): 3,
        ("Di", "علی\u200cرضا"): 1,
    }


def test_a_court_is_both_partners(standings):
    found = standings(a=first_deal_with("court", "classic", 1)[0].record)
    courts = {name: player["courts"] for name, player in found["by_name"].items()}
    assert courts == {"Asha": 1, "Cy": 1, "Bo": 0, "Di": 0}
    assert [(pair["courts"], pair["hang_jacks"]) for pair in found["pairs"]] == [(1, 0), (0, 0)]


def test_a_record_of_format_1_counts_but_its_forfeit_hangs_no_jack(standings):
    found = standings(old=SAMPLE.read_bytes())
    assert (found["matches"], found["unagreed"], len(found["players"])) == (1, 1, 4)
    assert found["by_name"]["Bo"]["points_for"] >= 6 and found["by_name"]["Bo"]["hang_jacks"] == 0


def test_the_drop_that_more_devices_signed_counts(standings):
    lan = split((0,))
    found = standings(alone=lan[0].record, three=lan[1].record, copy=lan[2].record)
    assert (found["matches"], found["unagreed"]) == (1, 1)
    assert result(found["by_name"]["Asha"]) == as_in(lan[1], 0)
    assert list(found["why"]) == ["alone"] and "outweighs it" in found["why"]["alone"]


def test_a_tie_is_left_out_and_the_rest_still_count(standings):
    lan = split((0, 2))
    found = standings(ours=lan[0].record, theirs=lan[1].record, other=played()[0].record)
    assert found["matches"] == 1 and list(found["why"]) == ["ours", "theirs"]
    assert "nothing decides" in found["why"]["ours"] and len(found["disputed"]) == 1


def test_an_agreed_record_beats_a_drop_made_up_later(standings):
    honest = played(rules="court-piece", owners=(0, 1, 0, 1))
    lan = table(rules="court-piece", owners=(0, 1, 0, 1))
    lan.pause_when(lambda view: True)
    lan.split([0])
    lan[0].auto = AutoVoter(1)
    lan.play_on().until(lambda: lan[0].log.ended)
    found = standings(a_story=lan[0].record, agreed=honest[1].record)
    assert (found["matches"], found["unagreed"], list(found["why"])) == (1, 0, ["a_story"])
    assert result(found["by_name"]["Asha"]) == as_in(honest[0], 0)


def test_a_side_game_is_ignored(standings):
    lan = table(rules="court-piece", owners=(0, 1, 2, 3), target=2)
    lan.pause_when(lambda view: True)
    lan.split([0])
    lan[0].auto = AutoVoter(1)
    lan.until(lambda: lan[0].log.flow.away).wait(1).heal()
    lan.until(lambda: lan[0].side_games)
    found = standings(side=lan[0].side_games[0])
    assert (found["matches"], found["left_out"]) == (0, [])


def test_a_stand_ins_two_records_of_version_2_are_one_match_for_those_who_began_it(standings):
    first = first_deal_with("hang-jack", "all-fours", 9, version=2)
    opening = Opening(first[0].log.flow.deals[1].state.score, first.charter.id)
    second = played(("Eve", "Bo", "Cy", "Di"), seed=first.seed, opening=opening, target=9, version=2)
    alone = standings(second=second[0].record)
    found = standings(first=first[0].record)
    assert (found["matches"], found["unagreed"], found["left_out"]) == (1, 0, [])
    assert "Eve" not in found["by_name"] and result(found["by_name"]["Asha"]) == as_in(second[0], 0)
    assert found["by_name"]["Asha"]["hang_jacks"] == alone["by_name"]["Eve"]["hang_jacks"] + 1


def test_a_stranger_cannot_undo_a_match_by_claiming_to_continue_it(standings):
    real = played(version=2)
    claimed = played(("Eve", "Bo", "Cy", "Di"), seed=5, opening=Opening((0, 0), real.charter.id), version=2)
    found = standings(real=real[0].record, claimed=claimed[0].record)
    assert found["matches"] == 1 and list(found["why"]) == ["claimed"] and "Asha" in found["by_name"]


def alone(lan, device, step=0):
    """The record of a device that drops all the rest at this step, and plays on by itself."""
    log = lan[device].log
    switch_to(lan[device], [*log.before(step), drop_by([lan[device]], log, step)]).plays = True
    lan.split([device])
    return lan.until(lambda: lan[device].log.ended)[device].record


def test_a_charter_that_only_names_everyone_does_not_outweigh_three_signatures(standings):
    real = split((0,), version=2)
    sequel = table(owners=(0, 1, 2, 3), opening=Opening((0, 0), real.charter.id), version=2)
    assert sequel.charter.devices == real.charter.devices
    found = standings(real=real[1].record, forged=alone(sequel, 0))
    assert found["matches"] == 1 and list(found["why"]) == ["forged"]


def test_a_proved_cheat_loses_whatever_ending_it_hands_in(standings):
    lan = table(rules="court-piece", owners=(0, 1, 0, 1))
    lan.pause_when(lambda view: True)
    start = [*lan[1].items, sequel_of([lan[1]], lan[1].log)]
    lan.post(1, 0, pack(signed(lan[1].table, "junk")))
    lan.split([0])
    proof = lan.wait(0.1)[0].record
    ending = lan.until(lambda: lan[0].log.ended) and switch_to(lan[1], start)
    lan.play_on().finish()
    assert ending.log.flow.winner == 1 and standings(ending=ending.record)["by_name"]["Bo"]["won"] == 1
    assert standings(proof=proof)["by_name"]["Bo"]["won"] == 0


def test_what_is_not_a_finished_record_is_left_out_with_its_reason(standings):
    whole = played()[0].record
    both_teams = table(owners=(0, 0, 1, 1), target=9)
    both_teams.pause_when(lambda view: True)
    both_teams.post(1, 0, pack(signed(both_teams[1].table, "junk")))
    both_teams[1].table = None
    both_teams.wait(1)
    found = standings(
        whole=whole,
        early=whole[:-900],
        stopped=played(owners=(0, 1, 0, 1))[0].record[:-900],
        flipped=whole[:900] + bytes([whole[900] ^ 1]) + whole[901:],
        junk=b"a shopping list",
        empty=b"",
        newer=whole.replace(b"record 3", b"record 99", 1),
        cheat=both_teams[0].record,
    )
    expected = {
        "early": "The match counts, from a finished copy",
        "stopped": "It is unfinished",
        "flipped": "damaged",
        "junk": "not a record",
        "empty": "not a record",
        "newer": "A newer version",
        "cheat": "The device of Cy and Di cheated",
    }
    assert found["matches"] == 1 and found["why"].keys() == expected.keys()
    assert all(words in found["why"][name] for name, words in expected.items())
