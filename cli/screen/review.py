"""The coach's part of a replay: a remark on the move, the worth of each choice, and the deal's marks."""

from functools import partial

from cli.games import words_for
from cli.screen.canvas import Area, Canvas, clip, pad, wrap
from cli.screen.panel import trump_of
from cli.session.replay import Replay
from cli.words import review as words
from cli.words.coach import THINKING
from cli.words.screen import TRUMP
from p2p.i18n import joined

COSTLY, OTHER, HERE = "?", "·", "▲"


def draw_remarks(canvas: Canvas, area: Area, replay: Replay, notice: str) -> None:
    """Draw what has just happened, and below it the notice or else the coach's verdict."""
    judgement = replay.judge.judged.get(replay.at)
    told = " ".join(replay.moments[replay.at].lines)
    name, decisions = words_for(replay.rules).move_name, replay.judge.decisions
    remark = words.verdict(replay.voice, name, (decisions[replay.at], judgement)) if judgement else ""
    style = "class:refusal" if notice or (judgement and judgement.costly) else "class:coach"
    lines = [("", line) for line in wrap(told, area.width)][: area.height - bool(notice or remark)]
    rest, room = wrap(notice or remark, area.width), area.height - len(lines)
    if room:
        lines += [(style, line) for line in (*rest[: room - 1], clip(joined(*rest[room - 1 :]), area.width))]
    canvas.lines(area.x, area.y, lines)


def draw_worths(canvas: Canvas, area: Area, replay: Replay) -> None:
    """Draw what each choice was worth, in place of the panel."""
    canvas.write(area.x, area.y, words.POINTS_TO_EXPECT, "class:quiet")
    canvas.write(area.x, area.bottom - 1, TRUMP, "class:quiet")
    canvas.prose(area.x + 8, area.bottom - 1, trump_of(replay.picture), "class:strong")
    judgement, name = replay.judge.judged.get(replay.at), words_for(replay.rules).move_name
    if judgement is None:
        waiting = THINKING if replay.at in replay.judge.decisions else words.NO_CHOICE
        canvas.write(area.x, area.y + 1, waiting, "class:quiet")
        return
    for y, (move, points) in zip(range(area.y + 1, area.bottom), judgement.worths.items(), strict=False):
        played = move == judgement.played
        row = f"{'★' if move == judgement.best else ' '} {pad(name(move), 9)} {words.worth(points)}"
        row = pad(f"{row} {words.CHOSEN}" if played else row, area.width)  # a thirteenth covers the trump
        canvas.prose(area.x, y, row, "class:strong" if played else "")


def draw_timeline(canvas: Canvas, middle: int, y: int, replay: Replay) -> None:
    """Draw one mark for each moment of the deal. A click goes there."""
    moments, judged = replay.moments, replay.judge.judged
    places = [at for at, moment in enumerate(moments) if moment.scene.deal == moments[replay.at].scene.deal]
    for x, at in enumerate(places, middle - len(places) // 2):
        if at == replay.at:
            mark, style = HERE, "class:accent"
        elif at in judged and judged[at].costly:
            mark, style = COSTLY, "class:refusal"
        else:
            mark, style = OTHER, "class:quiet"
        canvas.write(x, y, mark, style, partial(setattr, replay, "at", at))
