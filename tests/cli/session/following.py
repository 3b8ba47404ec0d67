"""A session with no front end: a test reads its pictures and answers them."""

import asyncio
from contextlib import asynccontextmanager

from cli.session.playback import Audience
from cli.session.session import Session
from cli.settings import Settings
from tests.cli.terminal import SCREEN_TIMEOUT


class SessionRecorder:
    def __init__(self, session):
        self.session, self.pictures, self._drawn = session, [], asyncio.Event()
        session.on_picture = self._draw

    def _draw(self, picture):
        self.pictures.append(picture)
        self._drawn.set()

    async def until(self, condition):
        async with asyncio.timeout(SCREEN_TIMEOUT):
            while not condition(self.session.picture):
                self._drawn.clear()
                await self._drawn.wait()
        return self.session.picture

    def do(self, word):
        self.session.do(next(action for action in self.session.picture.on_offer if action.word == word))

    async def play_out(self):
        """Make the first legal move at every turn up to the score, and return the pictures that asked."""
        asked = []
        while not (picture := await self.until(lambda now: now.turn or now.sheet or _curtained(now))).sheet:
            if picture.turn:
                asked.append(picture)
                self.session.play(picture.turn.legal[0])
            else:
                self.do("go")
        return asked


def _curtained(picture):
    return any(action.key == " " for action in picture.actions)


@asynccontextmanager
async def following(match, settings=None, runs=True, **audience):
    """Unless it `runs` the match, it follows one that another session does."""
    audience = Audience(**{"seats": match.humans, "attended": True} | audience)
    follower = SessionRecorder(Session(match, settings or Settings(coach=False, pace="instant"), audience))
    if not runs:
        follower.session.follow()
        yield follower
        follower.session.stop()
        return
    running = asyncio.ensure_future(follower.session.run())
    try:
        yield follower
    finally:
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)
        await match.close()
