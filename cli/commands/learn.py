"""Play a guided first deal.

With no game named it teaches each in turn, and then it leads on to a real match. Hidden Rung has a lesson
of its own: fourhand learn hidden-rung
"""

from argparse import ArgumentParser, Namespace

from cli import concurrency
from cli.commands.common.front_door import go_on_to
from cli.commands.common.front_end import FrontEnd, front_end_for
from cli.commands.common.options import add_game
from cli.failure import Failure
from cli.games import words_for
from cli.games.lesson import LessonPlan
from cli.menus.front_door import quick_game
from cli.session.lesson import Lesson
from cli.settings import load_settings, remembered_name
from p2p.engine import GAMES, Rules
from p2p.text import clean_name

EXAMPLE = "all-fours"


def arguments(parser: ArgumentParser) -> None:
    add_game(parser)


def run(args: Namespace) -> int:
    front_end, name = front_end_for(args), clean_name(args.name or remembered_name())
    wanted = [args.rules] if args.game_given else [Rules(game, game.presets[0]) for game in GAMES]
    lessons = [plan for rules in wanted for plan in words_for(rules).lessons(rules)]
    if not lessons:
        game = args.rules.game
        raise Failure(f"There is no lesson for {game.title}. To read its rules: fourhand rules {game.name}")
    afterwards = [*(f"learn {plan.title}" for plan in lessons[1:]), "play a real match"]
    for plan, then in zip(lessons, afterwards, strict=True):
        if not concurrency.run(_teach(front_end, plan, name, then)):
            return 0
    rules = args.rules if args.game_given or args.rule else lessons[-1].rules
    return go_on_to(quick_game(load_settings(), rules), args)


async def _teach(front_end: FrontEnd, plan: LessonPlan, name: str, afterwards: str) -> bool:
    lesson = Lesson(plan.rules, plan, name, afterwards)
    try:
        return await front_end.play(lesson, load_settings())
    finally:
        await lesson.close()
