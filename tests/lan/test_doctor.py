"""`fourhand doctor` names the step at which joining fails."""

from tests.lan.outcome import found

HOST = ("host", "--seats", "me,open,easy,easy", "--name", "Asha", "--auto", "easy")


def problems(doctor):
    exit_code, (report,) = doctor.finish(), doctor.events
    assert (exit_code, report["ok"]) == ((1, False) if found(report, "problem") else (0, True))
    return found(report, "problem")


def test_where_all_is_well_it_says_so_and_takes_no_seat(lab):
    code = lab.fourhand(1, *HOST).wait_for("hosting")["code"]
    exit_code, report = lab.answer(2, "doctor", code)
    assert exit_code == 0 and "10.77.0.1:47520" in found(report, "ok")["joining"]
    assert {"storage", "network", "hosting", "phones"} <= set(found(lab.answer(2, "doctor")[1], "ok"))
    lab.fourhand(2, "join", code, "--auto", "easy").wait_for("started")


def test_each_obstacle_is_met_at_its_own_step(lab, firewall):
    hosting = lab.fourhand(1, *HOST).wait_for("hosting")
    code, link = hosting["code"], hosting["link"]
    firewall(1, "ip saddr 10.77.0.2 tcp dport 47520 drop")
    firewall(3, "udp dport 5353 drop")
    walled, deaf = lab.fourhand(2, "doctor", link), lab.fourhand(3, "doctor", code)
    mistaken = lab.fourhand(4, "doctor", link[:-1] + str(9 - int(link[-1])))
    assert "code is wrong" in problems(mistaken)["being let in"]
    assert "firewall may be blocking port 47520" in problems(walled)["reaching the host"]
    assert list(problems(deaf)) == ["finding the table"]
    assert "cannot hear its own mDNS" in found(deaf.events[0], "note")["search"]
