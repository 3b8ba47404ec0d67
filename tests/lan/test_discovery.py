"""A search ends up with what a device is announcing now, and neither says more than it must."""

from pathlib import Path

MACHINES = 3
HOST = ("host", "--seats", "me,open,open,easy", "--auto", "easy")


def device(lab, machine, *role):
    return lab.python(machine, Path(__file__).with_name("announcing.py"), *role)


def announce(speaker, *codes):
    speaker.process.stdin.write("".join(f"{code}\n" for code in codes).encode())
    speaker.process.stdin.flush()


def sees(searcher, wanted):
    """Wait until the searcher's list of tables is one that `wanted` accepts, and return it."""
    count = max(1, len(searcher.told("seen")))
    while not wanted(tables := searcher.wait_for("seen", count)["tables"]):
        count += 1
    return tables


def overhearing(lab):
    (ear := device(lab, 3, "overhear", "10.77.0.3")).wait_for("open")
    return ear


def test_a_search_is_left_with_the_latest_facts_alone_and_with_none_once_the_device_has_gone(lab):
    speaker, searcher = device(lab, 1, "announce"), device(lab, 2, "search")
    announce(speaker, 42)
    sees(searcher, bool)
    announce(speaker, 11, 17)
    sees(searcher, lambda tables: tables == [["17", "10.77.0.1"]])
    speaker.process.stdin.close()
    sees(searcher, lambda tables: not tables)


def test_an_old_search_learns_of_a_change_whose_announcement_was_lost(lab, firewall):
    ear, speaker, searcher = overhearing(lab), device(lab, 1, "announce"), device(lab, 2, "search", 17)
    announce(speaker, 42)
    sees(searcher, bool)
    ear.wait_for("query", 4)  # the last that a browser sends by itself
    firewall(2, "udp dport 5353 drop")
    before = len(ear.told("answer"))
    announce(speaker, 17)
    ear.wait_for("answer", before + 6)  # three of the new name, and three that withdraw the old
    lab.run(2, "nft flush ruleset")
    sees(searcher, lambda tables: ["17", "10.77.0.1"] in tables)
    assert ear.wait_for("query", 5)["records"] == 1, "it lists the table that it knows"


def test_an_old_search_sees_a_new_table_by_its_announcement_alone(lab, firewall):
    firewall(1, "udp dport 5353 drop")  # so the speaker hears no query, and answers none
    ear, searcher = overhearing(lab), device(lab, 2, "search", 3600)
    ear.wait_for("query", 4)  # the last for an hour
    announce(device(lab, 1, "announce"), 42)
    assert sees(searcher, bool) == [["42", "10.77.0.1"]]
    assert len(ear.told("query")) == 4


def test_a_bridge_has_its_own_announcement_which_the_lan_never_hears(lab):
    lab.run(1, "ip link add docker0 type bridge && ip address add 172.17.0.1/16 dev docker0")
    lab.run(1, "ip link add inside type veth peer name outside && ip link set outside master docker0")
    lab.run(1, "for link in inside outside docker0; do ip link set $link up; done")
    speaker, beside, across = device(lab, 1, "announce"), device(lab, 1, "search"), device(lab, 2, "search")
    announce(speaker, 42)
    assert sees(beside, lambda tables: len(tables) == 2) == [["42", "10.77.0.1"], ["42", "172.17.0.1"]]
    sees(across, bool)
    assert "172.17" not in str(across.events)


def test_a_table_on_two_shared_networks_is_listed_once_and_joined_once(lab):
    for k in (1, 2):
        lab.second_cable(k)
        lab.run(k, f"ip address add 192.168.1.{k}/24 dev eth1")
    host = lab.fourhand(1, *HOST)
    code = host.wait_for("hosting")["code"]
    guests = [lab.fourhand(2, "join", code, "--name", "Bo", "--auto", "easy")]
    listing = lab.fourhand(2, "tables", "--wait", "5")
    assert listing.finish() == 0 and len(listing.events[0]) == 1
    guests.append(lab.fourhand(3, "join", code, "--name", "Cy", "--auto", "easy"))
    assert all({"Bo", "Cy"} < set(guest.wait_for("started")["names"]) for guest in guests)
