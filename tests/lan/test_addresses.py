"""The host's link, on the networks that laptops really have. Each is a link that works, or a true message."""

from urllib.parse import urlsplit

HOST = ("host", "--seats", "me,open,easy,easy", "--auto", "easy")
VPN = """
import fcntl, struct
TUNSETIFF, IFF_TAP = 0x400454CA, 2
tap = open("/dev/net/tun", "rb")
fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH22x", b"office", IFF_TAP))
print('{"event": "open"}', flush=True)
input()
"""


def add_adapter(lab, machine, name, kind, address):
    lab.run(machine, f"ip link add {name} type {kind} && ip address add {address} dev {name}")
    lab.run(machine, f"ip link set {name} up")


def start_vpn(lab, machine):
    """It looks like Ethernet, has no telling name, and holds the default route."""
    lab.python(machine, "-c", VPN).wait_for("open")
    lab.run(machine, "ip address add 10.8.0.2/24 dev office && ip link set office up")
    lab.run(machine, "ip route add default via 10.8.0.1")


def test_a_bridge_a_tunnel_and_a_dead_adapter_stay_out_of_the_link(lab):
    for k in (1, 2):  # an iPhone's hotspot
        lab.run(k, f"ip address flush dev eth0 && ip address add 172.20.10.{k + 1}/28 dev eth0")
    add_adapter(lab, 1, "lxdbr0", "bridge", "10.23.0.1/24")
    start_vpn(lab, 1)
    add_adapter(lab, 1, "dock", "veth peer name wall", "192.168.1.20/24")  # the wall's end stays down
    link = lab.fourhand(1, *HOST).wait_for("hosting")["link"]
    assert urlsplit(link).hostname == "172.20.10.2"
    lab.fourhand(2, "join", link, "--auto", "easy").wait_for("started")
