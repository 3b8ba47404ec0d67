"""Separate processes on separate machines, finding each other by mDNS."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from p2p.engine import DECK, OpenDeal, choose_rules
from tests.lan.outcome import SHORT, agreed_report

FAIRNESS = Path(__file__).parents[2] / "docs" / "fairness.md"


@pytest.mark.parametrize(
    "rules",
    [
        ("court-piece", "--rule", "target=2"),
        ("all-fours", "--rule", "target=7"),
        ("hidden-rung", "--rule", "target=3"),
    ],
    ids=lambda rules: rules[0],
)
def test_four_machines_play_and_verify_a_match(lab, rules, tmp_path):
    programs = lab.table(*rules)
    report = agreed_report(lab, programs)
    shared = [program.told("committed", "kick", "move", "shown", "deal-over") for program in programs]
    assert shared[0] == shared[1] == shared[2] == shared[3]
    assert report["devices"] == [[0], [1], [2], [3]] and report["agreed"]

    (script,) = re.findall(r"```python\n(.*?)```", FAIRNESS.read_text(encoding="utf-8"), re.DOTALL)
    verified = subprocess.run(
        [sys.executable, "-m", "cli", "verify", "--json", programs[0].events[-1]["record"]],
        capture_output=True,
    )
    checked = subprocess.run(
        [sys.executable, "-c", script], input=verified.stdout, capture_output=True, check=True
    )
    decks = [line.split()[2:] for line in checked.stdout.decode().splitlines()]
    assert decks == [deal["deck"] for deal in report["deals"]]

    rules, score = choose_rules(report["game"], report["rules"], report["switches"]), (0, 0)
    for deal, deck in zip(report["deals"], decks, strict=True):
        open_deal = OpenDeal.start(rules.start(deal["dealer"], score), deck)
        for move in deal["moves"]:
            open_deal = open_deal.after(move)
        score = open_deal.state.score
        for seat, program in enumerate(programs):
            hand = {*open_deal.hands[seat], *(card for by, card in open_deal.state.plays if by == seat)}
            printed = [event for event in program.told("cards") if event["deal"] == deal["deal"]]
            told = {*printed[-1]["cards"], *filter(None, [printed[-1].get("hidden")])}
            assert {event["seat"] for event in printed} == {seat} and told == hand <= set(DECK)


def test_two_tables_do_not_mix_and_only_those_that_answer_are_listed(lab):
    hosts = [
        lab.fourhand(k, "host", *SHORT, "--seats", "me,open,easy,easy", "--auto", "easy", "--name", name)
        for k, name in ((1, "Asha"), (2, "نور 🂡"))
    ]
    codes = [host.wait_for("hosting")["code"] for host in hosts]
    _, tables = lab.answer(3, "tables", "--wait", 5)
    assert [(table["name"], table["free"], table["address"]) for table in tables] == [
        ("Asha", 1, "10.77.0.1:47520"),
        ("نور 🂡", 1, "10.77.0.2:47520"),
    ]
    guest = lab.fourhand(3, "join", *codes[1].split("-"), "--auto", "easy")
    assert guest.wait_for("started")["names"][0] == "نور 🂡" and not hosts[0].told("started")
    assert guest.finish() == hosts[1].finish() == 0
    hosts[0].kill()
    assert lab.answer(4, "tables", "--wait", 1) == (0, [])


def test_a_wrong_code_and_a_code_of_no_table_are_each_explained(lab):
    host = lab.fourhand(1, "host", "--auto", "easy")
    code = host.wait_for("hosting")["code"]
    flipped = [code[:at] + str(9 - int(code[at])) + code[at + 1 :] for at in (9, 0)]
    wrong, absent = (lab.fourhand(k, "join", typed, "--auto", "easy") for k, typed in enumerate(flipped, 2))
    assert "code is wrong" in wrong.wait_for("error")["message"]
    assert "No table with that code" in absent.wait_for("error")["message"]
    assert wrong.finish() == absent.finish() == 1


def test_ctrl_c_takes_the_announcement_down(lab):
    watch = """
import time, zeroconf
def note(state_change, **_): print('{"event":"%s"}' % state_change.name, flush=True)
zeroconf.ServiceBrowser(zeroconf.Zeroconf(), "_fourhand._tcp.local.", [note])
time.sleep(120)
"""
    host, watcher = lab.fourhand(1, "host", "--auto", "easy"), lab.python(2, "-c", watch)
    watcher.wait_for("Added")
    host.process.send_signal(signal.SIGINT)
    assert host.finish() == 130 and watcher.wait_for("Removed")


def test_an_open_table_is_joined_with_no_code_past_a_useless_address(lab):
    lab.run(1, "ip link add aaa type bridge && ip address add 10.1.0.1/16 dev aaa && ip link set aaa up")
    lab.run(1, "ip address flush dev eth0 && ip address add 172.20.0.1/24 dev eth0")
    lab.run(2, "ip address add 172.20.0.2/24 dev eth0 && ip route add default via 172.20.0.99")
    host = lab.fourhand(1, "host", *SHORT, "--open", "--seats", "me,open,easy,easy", "--auto", "easy")
    assert host.wait_for("hosting")["link"] == "fourhand://172.20.0.1:47520/"
    agreed_report(lab, [host, lab.fourhand(2, "join", "--auto", "easy")])


def test_with_multicast_blocked_and_only_the_host_accepting_connections(lab, firewall):
    for guest in (2, 3, 4):
        firewall(guest, "udp dport 5353 drop; tcp flags & (syn|ack) == syn drop")
    assert agreed_report(lab, lab.table(*SHORT, by="link"))["agreed"]


def test_an_address_that_does_not_answer_suggests_the_firewall_and_a_hotspot(lab):
    lab.run(2, "ip neighbour add 10.77.0.99 lladdr 02:00:00:00:00:99 dev eth0")
    guest = lab.fourhand(2, "join", "42-518-907", "--at", "10.77.0.99", "--auto", "easy")
    assert re.search("firewall.*hotspot", guest.wait_for("error")["message"]) and guest.finish() == 1


def test_a_match_finishes_when_a_tenth_of_all_packets_are_lost(lab, firewall):
    for machine in (1, 2, 3, 4):
        firewall(machine, "numgen random mod 10 == 0 drop")
    assert agreed_report(lab, lab.table(*SHORT))["agreed"]
