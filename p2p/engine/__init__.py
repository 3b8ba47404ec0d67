"""The rules of both games: pure, deterministic, and holding public state only.

>>> deal = OpenDeal.start(choose_rules("court-piece").start(dealer=3), DECK)
>>> deal.view().hand
('2C', '6C', 'TC', 'AC', '5D')
>>> deal.after("trump C").state.next
Play(seat=3)
"""

from p2p.engine.cards import DECK, Card, Unreadable, parse_card, parse_deck, parse_move
from p2p.engine.next import DealOut, Decide, Over, Play, TurnUp, Uncover
from p2p.engine.open_deal import OpenDeal
from p2p.engine.registry import GAMES, UnknownRule, choose_rules
from p2p.engine.rules import Game, Preset, Rules, Switch
from p2p.engine.state import Award, IllegalMove, State
from p2p.engine.trick import Trick
from p2p.engine.view import View

__all__ = [
    "DECK",
    "GAMES",
    "Award",
    "Card",
    "DealOut",
    "Decide",
    "Game",
    "IllegalMove",
    "OpenDeal",
    "Over",
    "Play",
    "Preset",
    "Rules",
    "State",
    "Switch",
    "Trick",
    "TurnUp",
    "Uncover",
    "UnknownRule",
    "Unreadable",
    "View",
    "choose_rules",
    "parse_card",
    "parse_deck",
    "parse_move",
]
