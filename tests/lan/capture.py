"""Everything that TCP carries past one port of the switch, as a listener on the Wi-Fi would have it.

python tests/lan/capture.py INTERFACE FILE

It prints one event once it listens, and records until its input ends.
"""

import json
import select
import socket
import struct
import sys
from collections import defaultdict
from pathlib import Path

EVERY_PROTOCOL, IPV4, TCP, SYN = 0x0003, b"\x08\x00", 6, 0x02
BINARY = 2


def record(interface, file):
    with socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(EVERY_PROTOCOL)) as tap:
        tap.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**24)
        tap.bind((interface, 0))
        print(json.dumps({"event": "listening"}), flush=True)
        packets = []
        while tap in select.select([tap, sys.stdin], [], [])[0]:
            packets.append(tap.recv(2**17).hex())
    Path(file).write_text(json.dumps(packets))


def streams(file):
    """The bytes of each direction of each connection. It fails if any were missed."""
    starts, found = {}, defaultdict(bytearray)
    for packet in map(bytes.fromhex, json.loads(Path(file).read_text())):
        if packet[12:14] == IPV4 and (ip := packet[14:])[9] == TCP:
            tcp = ip[4 * (ip[0] & 15) : int.from_bytes(ip[2:4])]
            way, sequence = ip[12:20] + tcp[:4], int.from_bytes(tcp[4:8])
            if tcp[13] & SYN:
                starts[way] = sequence + 1
            elif data := tcp[4 * (tcp[12] >> 4) :]:
                at = (sequence - starts[way]) % 2**32
                assert at <= len(found[way]), "the capture has a gap"
                found[way][at : at + len(data)] = data
    return list(map(bytes, found.values()))


def websocket_frames(stream):
    """Each frame's opcode and payload, without the mask that a browser puts on it (RFC 6455, 5.2)."""
    upgrade = stream.lower().find(b"upgrade: websocket")
    at = stream.index(b"\r\n\r\n", upgrade) + 4 if upgrade >= 0 else len(stream)
    while at < len(stream):
        opcode, masked, length = stream[at] & 15, stream[at + 1] >> 7, stream[at + 1] & 127
        at += 2
        if longer := {126: "!H", 127: "!Q"}.get(length):
            (length,), at = struct.unpack_from(longer, stream, at), at + struct.calcsize(longer)
        mask, at = stream[at : at + 4] if masked else bytes(4), at + 4 * masked
        yield opcode, bytes(byte ^ mask[index % 4] for index, byte in enumerate(stream[at : at + length]))
        at += length


if __name__ == "__main__":
    record(*sys.argv[1:])
