"""A private LAN of network namespaces, and processes on it. Nothing in it reaches the real network."""

import json
import os
import subprocess
import sys
import threading
from contextlib import ExitStack

PROGRAM_TIMEOUT = 180  # seconds; only a failing test waits so long


class Program:
    """A process that prints one JSON object a line, such as `fourhand --json`."""

    def __init__(self, command, home):
        self.events, self._changed, self._done = [], threading.Condition(), False
        self.on_event = lambda event: None
        environment = os.environ | {"FOURHAND_HOME": str(home), "FOURHAND_DEBUG": "1"}
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
        self.stderr = ""
        self._readers = [threading.Thread(target=read) for read in (self._read_events, self._read_errors)]
        for reader in self._readers:
            reader.start()

    def _read_events(self):
        with self.process.stdout as lines:
            for line in lines:
                self.on_event(event := json.loads(line))
                with self._changed:
                    self.events.append(event)
                    self._changed.notify_all()
        with self._changed:
            self._done = True
            self._changed.notify_all()

    def _read_errors(self):
        with self.process.stderr as stream:
            self.stderr = stream.read().decode()

    def told(self, *kinds):
        return [event for event in self.events if event["event"] in kinds]

    def wait_for(self, kind, count=1):
        with self._changed:
            self._changed.wait_for(lambda: len(self.told(kind)) >= count or self._done, PROGRAM_TIMEOUT)
        assert len(self.told(kind)) >= count, (self.events[-3:], self.stderr)
        return self.told(kind)[count - 1]

    def finish(self):
        exit_code = self.process.wait(PROGRAM_TIMEOUT)
        for reader in self._readers:
            reader.join()
        self.process.stdin.close()
        return exit_code

    def kill(self):
        self.process.kill()
        self.finish()


class Lab(ExitStack):
    """Machine K, from 1, has the address 10.77.0.K on eth0. Machine 0 is the switch."""

    def __init__(self, folder, machines=4):
        super().__init__()
        self.folder, self._machines = folder, machines
        self._as_root = [] if os.geteuid() == 0 else ["--user", "--map-root-user"]

    def build(self):
        """Raises `OSError` or `CalledProcessError` where namespaces are refused."""
        self._holders = [self._hold(["unshare", *self._as_root, "--net"])]
        self.run(0, "ip link add switch type bridge mcast_snooping 0 && ip link set switch up")
        for k in range(1, self._machines + 1):
            self._holders.append(self._hold([*self._enter(0), "unshare", "--net"]))
            self.run(0, f"ip link add port{k} type veth peer name eth0 netns {self._holders[k]}")
            self.run(0, f"ip link set port{k} master switch up")
            self.run(k, f"ip address add 10.77.0.{k}/24 dev eth0 && ip link set lo up && ip link set eth0 up")
        return self

    def _hold(self, command):
        """A process that keeps a namespace alive for as long as this one lives."""
        pipe = subprocess.PIPE
        holder = self.enter_context(
            subprocess.Popen([*command, "sh", "-c", "echo; exec cat"], stdin=pipe, stdout=pipe)
        )
        if not holder.stdout.readline():
            raise OSError("unshare was refused")
        return holder.pid

    def _enter(self, machine):
        as_root = ["--user", "--preserve-credentials"] if self._as_root else []
        return ["nsenter", "--target", str(self._holders[machine]), *as_root, "--net"]

    def run(self, machine, line):
        path = os.environ["PATH"] + ":/usr/sbin:/sbin"
        subprocess.run([*self._enter(machine), "sh", "-c", line], check=True, env=os.environ | {"PATH": path})

    def cable(self, machine, plugged):
        self.run(0, f"ip link set port{machine} {'up' if plugged else 'down'}")

    def second_cable(self, machine):
        """To the same switch, as eth1, with no address yet."""
        self.run(0, f"ip link add spare{machine} type veth peer name eth1 netns {self._holders[machine]}")
        self.run(0, f"ip link set spare{machine} master switch up")
        self.run(machine, "ip link set eth1 up")

    def filter(self, machine, rule):
        """Apply an nftables rule to what arrives at a machine."""
        chain = f"table ip lab {{ chain input {{ type filter hook input priority 0; {rule}; }}; }}"
        self.run(machine, f"nft '{chain}'")

    def start(self, machine, *command):
        program = Program([*self._enter(machine), *map(str, command)], self.folder / f"pc{machine}")
        self.callback(program.kill)
        return program

    def python(self, machine, *arguments):
        return self.start(machine, sys.executable, *arguments)

    def fourhand(self, machine, *arguments):
        return self.python(machine, "-m", "cli", *arguments, "--json")

    def terminal(self, machine, *arguments, plain=True):
        """`fourhand` on a pseudo-terminal. Returns its other end, and the process."""
        ours, theirs = os.openpty()
        self.callback(os.close, ours)
        command = [
            *self._enter(machine),
            sys.executable,
            "-m",
            "cli",
            *map(str, arguments),
            *["--plain"] * plain,
        ]
        home = str(self.folder / f"pc{machine}")
        environment = os.environ | {"FOURHAND_HOME": home, "PYTHONUTF8": "1", "TERM": "xterm-256color"}
        process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
        os.close(theirs)
        self.enter_context(process)
        self.callback(process.kill)
        return ours, process

    def answer(self, machine, *arguments):
        """The exit code and the one line of JSON of a command that has no events."""
        program = self.fourhand(machine, *arguments)
        return program.finish(), program.events[0]

    def table(self, *rules, options=(), by="code"):
        """A host on machine 1 and a guest on each of the others, machine K in seat K - 1."""
        options = ("--auto", "easy", *options)
        host = self.fourhand(1, "host", *rules, "--name", "Asha", *options)
        invitation = host.wait_for("hosting")[by]
        guests = enumerate(["Bo", "Cy", "Di"], start=1)
        return [
            host,
            *(
                self.fourhand(seat + 1, "join", invitation, "--seat", seat, "--name", name, *options)
                for seat, name in guests
            ),
        ]
