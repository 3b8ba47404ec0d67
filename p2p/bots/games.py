"""The games that the bots know. In any other they play legally, and no better."""

from p2p.bots.all_fours import AllFoursTactics
from p2p.bots.court_piece import CourtPieceTactics
from p2p.bots.tactics import Tactics

TACTICS: dict[str, Tactics] = {"court-piece": CourtPieceTactics(), "all-fours": AllFoursTactics()}
