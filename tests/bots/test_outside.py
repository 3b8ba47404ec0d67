import json
import os
import re
import socket
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from threading import Timer

import pytest

from p2p.bots import BotFailed, make_bot
from p2p.bots.arena import duel
from p2p.bots.outside import OutsideBot
from p2p.engine import choose_rules
from tests.engine.stacked import court_piece

ROOT = Path(__file__).parents[2]
VIEW = court_piece(["", "", "", "TH"], "S").view()
SLEEPER = "import time; time.sleep(60)"


@pytest.fixture
def program(tmp_path):
    def command(source):
        path = tmp_path / "my bot.py"
        path.write_text(source, encoding="utf-8")
        return f'"{sys.executable}" "{path}"'

    return command


@pytest.mark.parametrize("game", ["court-piece", "all-fours"])
def test_the_bot_in_the_manual_is_twenty_lines_and_plays_both_games(program, game):
    source = re.search(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.DOTALL)[1]
    assert len(source.splitlines()) <= 20
    *_, tally = duel(choose_rules(game), f"exec:{program(source)}", "random", deals=20, seed=1)
    assert tally.points(0) > tally.points(1)


@pytest.mark.parametrize("game", ["double-sir", "tournament"])
def test_the_rival_of_the_benchmark_still_plays(game):
    rival = f'exec:"{sys.executable}" "{ROOT / "bench/rival.py"}"'
    *_, tally = duel(choose_rules(game), rival, "random", deals=10, seed=1)
    assert tally.points(0) > tally.points(1)


def test_it_is_sent_the_view_and_nothing_else(program, tmp_path):
    heard = tmp_path / "heard.json"
    source = f"with open({str(heard)!r}, 'w') as file: file.write(input())\nprint('\"TH\"')"
    with closing(make_bot(f"exec:{program(source)}")) as bot:
        assert bot.choose(VIEW) == "TH"
    assert json.loads(heard.read_text()) == VIEW.to_json()


@pytest.mark.parametrize("line", [b'"10h"\n', b'\xef\xbb\xbf"TH"\r\n', '"10♥"\n'.encode(), b' "th" '])
def test_it_may_spell_a_move_as_people_do(program, line):
    with closing(OutsideBot(program(f"import sys; input(); sys.stdout.buffer.write({line!r})"))) as bot:
        assert bot.choose(VIEW) == "TH"


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("input(); print('\"beg\"')", 'answered "beg", which is illegal. The legal moves were TH'),
        ("input(); print('TH')", 'a move is a JSON string, like "TH"'),
        ("input(); print()", "answered with an empty line"),
        ("input(); print('[' * 1000)", "a move is a JSON string"),
        ("input(); print('x' * 5000)", "a line of over 1024 bytes"),
        ("input(); print('\\x1b[2Jboo')", "answered boo, but"),
        ("1 / 0", "ended without answering. It last said: ZeroDivisionError"),
    ],
)
def test_a_bad_answer_is_named(program, source, says):
    with closing(OutsideBot(program(source))) as bot, pytest.raises(BotFailed, match=says):
        bot.choose(VIEW)


def test_a_silent_bot_runs_out_of_time_and_is_not_asked_again(program):
    bot = OutsideBot(program(SLEEPER), timeout=0.05)
    with pytest.raises(BotFailed, match="Does it flush each line"):
        bot.choose(VIEW)
    with pytest.raises(BotFailed, match="has been stopped"):
        bot.choose(VIEW)


def test_closing_frees_a_thread_that_is_waiting_for_an_answer(program):
    bot = OutsideBot(program(SLEEPER))
    Timer(0.05, bot.close).start()
    with pytest.raises(BotFailed, match="has been stopped"):
        bot.choose(VIEW)


def test_a_missing_program_is_named(tmp_path):
    with pytest.raises(BotFailed, match="could not be started"):
        make_bot(f'exec:"{tmp_path / "absent"}"')


def test_no_shell_reads_the_command(program):
    source = "import sys; input(); print('\"TH\"' if sys.argv[1:] == ['$HOME', ';', '#*'] else 0)"
    with closing(OutsideBot(program(source) + " $HOME ; #*")) as bot:
        assert bot.choose(VIEW) == "TH"


def parent_of_a_caller(port):
    """A bot whose child holds a connection for as long as it lives."""
    child = f"import socket, time; line = socket.create_connection(('127.0.0.1', {port})); time.sleep(120)"
    return f"import subprocess, sys; subprocess.Popen([sys.executable, '-c', {child!r}]); sys.stdin.read()"


@pytest.mark.parametrize("ending", ["closed", "killed"])
def test_its_children_end_with_fourhand(program, ending):
    owner = "import sys, p2p.bots as b; bot = b.make_bot(sys.argv[1]); input(); bot.close(); input()"
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        command = [
            sys.executable,
            "-c",
            owner,
            "exec:" + program(parent_of_a_caller(server.getsockname()[1])),
        ]
        with subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0, cwd=ROOT) as fourhand:
            try:
                with server.accept()[0] as child, suppress(ConnectionResetError):
                    child.settimeout(30)
                    if ending == "killed":
                        fourhand.kill()
                    else:
                        fourhand.stdin.write(b"\n")
                    assert child.recv(1) == b""
            finally:
                fourhand.kill()


@pytest.mark.skipif(sys.platform != "win32", reason="batch files are Windows'")
@pytest.mark.parametrize("command", ["mybot", "mybot.cmd", '"./my bots/mybot.cmd"'])
def test_it_may_be_a_batch_file(program, tmp_path, monkeypatch, command):
    (folder := tmp_path / "my bots").mkdir()
    (folder / "mybot.cmd").write_text("@" + program("input(); print('\"TH\"')") + "\n")
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    with closing(OutsideBot(command)) as bot:
        assert bot.choose(VIEW) == "TH"
