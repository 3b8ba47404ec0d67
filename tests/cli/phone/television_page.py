"""A television's page with no laptop behind it, and full rooms for it to draw."""

import asyncio
from functools import cache
from importlib.resources import files
from random import Random

import msgspec

from cli.phone.guest import Guest
from cli.phone.links import GuestLink
from cli.phone.overview import overview, way_in
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.room import tournament_rounds
from p2p.room.state import MAX_TABLES, Fixture, HostDecision, Result, RoomTable
from p2p.text import MAX_NAME
from tests.cli.phone.browser import CLOCK
from tests.room.tournaments import entries, night
from tests.solo import play_here

FIRST_NAMES = ["Asha", "Bo", "Kerwin", "Ramdeen", "Farida", "Imran", "Shirin", "Dexter"]
FIRST_NAMES += ["Mala", "Zubin", "Noor", "Selwyn", "Leila", "Ravi", "Cheryl", "Omar"]
USUAL_NAMES = [f"{name} {initial}".strip() for initial in ("", "B", "K", "M") for name in FIRST_NAMES]
LONG_NAMES = [
    f"{name} {last}"[:MAX_NAME]
    for last in ("Ramkissoon-Mohammedali", "Wickramasinghe-Williams")
    for name in FIRST_NAMES
]
LONG_NAMES += [
    f"{n:02}".rjust(MAX_NAME, "W") for n in range(32)
]  # as wide as a name can be, with nowhere to break
LINK = "http://192.168.100.200:47521/abcdefghijkmnpqr"
A_PAGE = 8000  # milliseconds, as in fitting.js

_NO_LAPTOP = "export const OVER = 4000, NOT_SENT = 0, CUT_OFF = 0, ask = 0, call = 0;"
_NO_LAPTOP += "export const connect = (hear) => (window.hear = hear);"


def under_way(state):
    """With a match at every table that is full."""
    luck = Random(0)
    for table in [table for table in state.tables if None not in table.seats]:
        score = luck.randrange(14), luck.randrange(14)
        state = state.with_table(table.at, match=Fixture(bytes([table.at]), table.at, score))
    return state


def tournament(style, names, rounds_played, decided=0, **plan):
    """The host has seated a substitute at `decided` tables of the latest round."""
    state = night(style, names, rounds_played, **plan)
    for at in range(1, decided + 1):
        state = tournament_rounds.with_tie(state, at, decisions=(HostDecision("substitute", seat=at % 4),))
    return under_way(state)


def social_night(names, tables):
    state, luck = entries("mixer", names), Random(0)
    people = tuple(person.but(played=9, won=luck.randrange(10)) for person in state.people)
    seats = (RoomTable(at, tuple(range(4 * at - 4, 4 * at))) for at in range(1, min(tables, MAX_TABLES) + 1))
    state = state.but(tournament=None, people=people, tables=tuple(seats), queue=state.queue[4 * tables :])
    return under_way(state.but(results=(Result(1, tuple(names[-4:]), 0, (14, 9)),)))


@cache
def a_match(game, names):
    """All that a television is sent of a short match between bots."""

    async def watch():
        match = await asyncio.to_thread(play_here, rules, [Player("bot", name, "random") for name in names])
        audience, sent = Guest(0, None, GuestLink(None), lambda: None), []
        audience.send = lambda *messages: sent.extend(messages)
        audience.follow(match, None)
        await match.run()
        await match.close()
        return sent

    rules = choose_rules(game, None, {"target": 7 if game == "all-fours" else 1})
    return asyncio.run(watch())


class TelevisionPage:
    """Its clock moves only when it is told to."""

    def __init__(self, browser, font, size):
        def serve(route):
            name = route.request.url.partition("/page/")[2] or "index.html"
            text = (
                _NO_LAPTOP if name == "socket.js" else (files("cli.phone") / "page" / name).read_text("utf-8")
            )
            kind = {"js": "text/javascript", "css": "text/css"}.get(name.rpartition(".")[2], "text/html")
            route.fulfill(body=text.replace("system-ui", font), content_type=kind)

        self.page = browser.new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
        self.errors = []
        self.page.on("pageerror", self.errors.append)
        self.page.route("**/*", serve)
        self.page.add_init_script(f"{CLOCK} clock.stopped = true")
        self.page.goto("http://127.0.0.1/")
        self.hear({"type": "inside", "television": True, "talk": []})

    def hear(self, *messages):
        script = "json => JSON.parse(json).forEach(message => hear[message.type]?.(message))"
        self.page.evaluate(script, msgspec.json.encode(messages, enc_hook=str.__str__).decode())

    def show(self, state, on_show=None):
        invitation = way_in(None if state.closed else state.but(code="42518907", page=LINK))
        self.hear(overview(state, on_show), invitation)

    def wait(self, milliseconds):
        self.page.evaluate(f"clock.run({milliseconds})")
