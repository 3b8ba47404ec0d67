"""A search ends up with what a device is announcing now, whatever it heard before."""

from pathlib import Path

MACHINES = 1


def heard(lab, scene):
    return lab.python(1, Path(__file__).with_name("announcing.py"), scene).wait_for("heard")["heard"]


def test_an_announcement_is_not_repeated_once_it_has_been_replaced(lab):
    has_code = heard(lab, "changed_at_once")
    assert has_code == sorted(has_code)


def test_a_search_recovers_when_an_old_announcement_arrives_last(lab):
    assert heard(lab, "overtaken") == ["42", None, "42"]


def test_a_search_learns_of_a_change_whose_announcement_was_lost(lab):
    assert heard(lab, "missed") == ["42", "17"]
