"""The host's link, on the networks that laptops really have. Each is a link that works, or a true message."""

from urllib.parse import urlsplit

from tests.lan.outcome import found

HOST = ("host", "--seats", "me,open,easy,easy", "--auto", "easy")
VPN = """
import fcntl, struct
TUNSETIFF, IFF_TAP = 0x400454CA, 2
tap = open("/dev/net/tun", "rb")
fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH22x", b"office", IFF_TAP))
print('{"event": "open"}', flush=True)
input()
"""
SQUATTER = """
import socket
(port := socket.socket(type=socket.SOCK_DGRAM)).bind(("", 5353))
print('{"event": "open"}', flush=True)
input()
"""
FETCH = """
import sys, urllib.request as web
print('{"event": "got", "status": %d}' % web.build_opener(web.ProxyHandler({})).open(sys.argv[1]).status)
"""


def add_adapter(lab, machine, name, kind, address):
    lab.run(machine, f"ip link add {name} type {kind} && ip address add {address} dev {name}")
    lab.run(machine, f"ip link set {name} up")


def start_vpn(lab, machine):
    """It looks like Ethernet, has no telling name, and holds the default route."""
    lab.python(machine, "-c", VPN).wait_for("open")
    lab.run(machine, "ip address add 10.8.0.2/24 dev office && ip link set office up")
    lab.run(machine, "ip route add default via 10.8.0.1")


def second_network(lab):
    """Machine 1 is on it too, with its router. Machine 3 is on no other."""
    lab.second_cable(1)
    lab.run(1, "ip address add 192.168.1.20/24 dev eth1 && ip route add default via 192.168.1.1")
    lab.run(3, "ip address flush dev eth0 && ip address add 192.168.1.30/24 dev eth0")


def fetch(lab, machine, url):
    return lab.python(machine, "-c", FETCH, url).wait_for("got")["status"]


def last_words(host):
    host.wait_for("hosting")
    host.process.terminate()
    host.finish()
    return host.stderr


def test_a_bridge_a_tunnel_and_a_dead_adapter_stay_out_of_the_link(lab):
    for k in (1, 2):  # an iPhone's hotspot
        lab.run(k, f"ip address flush dev eth0 && ip address add 172.20.10.{k + 1}/28 dev eth0")
    add_adapter(lab, 1, "lxdbr0", "bridge", "10.23.0.1/24")
    start_vpn(lab, 1)
    add_adapter(lab, 1, "dock", "veth peer name wall", "192.168.1.20/24")  # the wall's end stays down
    host = lab.fourhand(1, "host", "--seats", "phone,open,easy,easy")
    (link,) = host.wait_for("hosting")["links"]
    assert urlsplit(link).hostname == "172.20.10.2"
    lab.fourhand(2, "join", link, "--auto", "easy").wait_for("started")
    page = host.wait_for("phone")["url"]
    assert page.startswith("http://172.20.10.2:47521/") and fetch(lab, 2, page) == 200


def test_two_real_networks_each_get_a_link_and_a_page_that_work(lab):
    second_network(lab)
    host = lab.fourhand(1, "host", "--seats", "phone,open,open,easy")
    hosting = host.wait_for("hosting")
    links = {urlsplit(link).hostname: link for link in hosting["links"]}
    assert list(links) == ["192.168.1.20", "10.77.0.1"] and hosting["link"] == hosting["links"][0]
    guests = [
        lab.fourhand(k, "join", link, "--auto", "easy")
        for k, link in zip((3, 2), links.values(), strict=True)
    ]
    assert all(guest.wait_for("started") for guest in guests)
    page = host.wait_for("phone")["url"]
    assert fetch(lab, 3, page) == fetch(lab, 2, page.replace("192.168.1.20", "10.77.0.1")) == 200


def test_a_key_switches_the_qr_code_and_the_link_follows_the_network(lab):
    second_network(lab)
    laptop = lab.python(1, "-m", "tests.lan.switching_host")
    assert laptop.wait_for("shown")["address"] == "192.168.1.20:47521"
    assert laptop.wait_for("shown", 2)["address"] == "10.77.0.1:47521"
    lab.cable(1, plugged=False)
    assert laptop.wait_for("shown", 3)["address"] == "192.168.1.20:47521"
    lab.run(1, "ip link set eth1 down")
    alone = laptop.wait_for("shown", 4)
    assert alone["address"] == "127.0.0.1:47521" and "No phone can open this link" in alone["screen"]
    lab.cable(1, plugged=True)
    assert fetch(lab, 2, laptop.wait_for("shown", 5)["url"]) == 200


def test_with_no_network_the_host_the_guest_and_the_doctor_all_say_so(lab):
    lab.cable(1, plugged=False)
    host = lab.fourhand(1, *HOST)
    guest = lab.fourhand(1, "join", "fourhand://10.77.0.2:47520/42-518-907", "--auto", "easy")
    assert "on no IPv4 network" in guest.wait_for("error")["message"]
    exit_code, report = lab.answer(1, "doctor")
    assert exit_code == 1 and list(found(report, "problem")) == ["network"]
    assert "Nobody else can join yet" in last_words(host)


def test_with_only_a_tunnel_the_host_is_warned_and_a_guest_blames_no_firewall(lab):
    lab.cable(1, plugged=False)
    start_vpn(lab, 1)
    host = lab.fourhand(1, *HOST)
    guest = lab.fourhand(2, "join", host.wait_for("hosting")["link"], "--auto", "easy")
    message = guest.wait_for("error")["message"]
    assert "not on this computer's network" in message and "firewall" not in message
    assert "10.8.0.2 is a VPN or other tunnel" in last_words(host)
    assert "10.8.0.2 is a VPN" in lab.python(1, "-m", "tests.lan.switching_host").wait_for("shown")["screen"]


def test_a_host_whose_mdns_port_is_taken_offers_only_the_link(lab):
    lab.python(1, "-c", SQUATTER).wait_for("open")
    host = lab.fourhand(1, *HOST)
    hosting = host.wait_for("hosting")
    assert "holds the mDNS port" in found(lab.answer(1, "doctor")[1], "note")["search"]
    lab.fourhand(2, "join", hosting["link"], "--auto", "easy").wait_for("started")
    said = last_words(host)
    assert "holds the mDNS port" in said and f"join {hosting['code']}" not in said


def test_a_call_that_this_computer_refuses_to_make_is_told_from_a_silence(lab):
    lab.run(2, "ip route add unreachable 10.77.0.1")  # an instant "No route to host", as on a Mac
    guest = lab.fourhand(2, "join", "fourhand://10.77.0.1:47520/42-518-907", "--auto", "easy")
    assert "stopped at once, by a VPN or a firewall on this computer" in guest.wait_for("error")["message"]
