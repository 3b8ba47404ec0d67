"""Players that see one seat's view, and a coach who sees no more."""

from p2p.bots.bot import Bot, BotFailed
from p2p.bots.coach import Advice, Judgement, Regret, advise, judge, review
from p2p.bots.levels import LEVELS, UnknownBot, make_bot, parse_bot
from p2p.bots.worth import match_chance

__all__ = [
    "LEVELS",
    "Advice",
    "Bot",
    "BotFailed",
    "Judgement",
    "Regret",
    "UnknownBot",
    "advise",
    "judge",
    "make_bot",
    "match_chance",
    "parse_bot",
    "review",
]
