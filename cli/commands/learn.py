"""`learn`: a guided deal of one game, or of each in turn, and then a real match."""

from argparse import Namespace

from cli import concurrency
from cli.commands.common.choices import own_name
from cli.commands.common.front_door import go_on_to
from cli.commands.common.front_end import FrontEnd, front_end_for
from cli.failure import Failure
from cli.games import words_for
from cli.games.lesson import LessonPlan
from cli.menus.front_door import quick_game
from cli.session.lesson import Lesson
from cli.settings import load_settings
from cli.words.menus import A_REAL_MATCH, NEXT_LESSON
from cli.words.usage import NO_LESSON
from p2p.engine import GAMES, Rules


def run(args: Namespace) -> int:
    """Teach each lesson in turn and then start a quick game, for as long as the player goes on."""
    front_end, name = front_end_for(args), own_name(args)
    wanted = [args.rules] if args.game_given else [Rules(game, game.presets[0]) for game in GAMES]
    lessons = [plan for rules in wanted for plan in words_for(rules).lessons(rules)]
    if not lessons:
        raise Failure(NO_LESSON.format(title=args.rules.game.title, name=args.rules.game.name))
    afterwards = [*(NEXT_LESSON.format(title=plan.title) for plan in lessons[1:]), A_REAL_MATCH]
    for plan, then in zip(lessons, afterwards, strict=True):
        if not concurrency.run(_teach(front_end, plan, name, then)):
            return 0
    rules = args.rules if args.game_given or args.rule else lessons[-1].rules
    return go_on_to(quick_game(load_settings(), rules), args)


async def _teach(front_end: FrontEnd, plan: LessonPlan, name: str, afterwards: str) -> bool:
    """Play one lesson. True if the player goes on to what `afterwards` names."""
    lesson = Lesson(plan.rules, plan, name, afterwards)
    try:
        return await front_end.play(lesson, load_settings())
    finally:
        await lesson.close()
