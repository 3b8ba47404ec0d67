"""Decks stacked for worked deals. Seat 3 always deals, so seat 0 is the eldest, and the caller."""

from p2p.engine import DECK, OpenDeal, choose_rules

DEALER = 3


def fill(deck):
    """Put the cards that a story does not mention into the gaps that it left."""
    spare = (card for card in DECK if card not in deck)
    return [card or next(spare) for card in [*deck, *[None] * (52 - len(deck))]]


def round_the_table(hands, start, stop, packet=1):
    hands = [[*hand, *[None] * stop] for hand in hands]
    return [card for at in range(start, stop, packet) for hand in hands for card in hand[at : at + packet]]


def play(deal, moves):
    for move in moves.split():
        deal = deal.after(move)
    return deal


def uncalled(hands, preset="sundial", score=(0, 0), switches=None, run=(0, 0)):
    """A Court Piece deal at the call. Each seat is dealt the cards given, in that order, then any others."""
    hands = [hand.split() for hand in hands]
    if preset == "sundial":
        deck = round_the_table(hands, 0, 13)
    else:
        deck = round_the_table(hands, 0, 5, packet=5) + round_the_table(hands, 5, 13, packet=4)
    state = choose_rules("court-piece", preset, switches).start(DEALER, score, run)
    return OpenDeal.start(state, fill(deck))


def court_piece(hands, trump, preset="sundial", score=(0, 0), switches=None, run=(0, 0)):
    return uncalled(hands, preset, score, switches, run).after(f"trump {trump}")


def tricks_won_by(winners, preset="sundial", score=(0, 0), switches=None, run=(0, 0)):
    """A Court Piece deal, played so that these seats win the tricks in turn: "0021" plays four.

    Everyone follows suit to twelve tricks: four won with aces, four with tens, four with sixes. The last
    trick is the four twos, and goes to the two of trumps. If the trump is hidden, the caller hides its two.
    """
    tricks = [[rank + suit for rank in ranks] for ranks in ("AKQJ", "T987", "6543") for suit in "SHDC"]
    tricks.append(["2S", "2H", "2D", "2C"])
    seats = [int(seat) for seat in winners.ljust(13, "0")]
    hands = [[trick[seat - winner] for trick, winner in zip(tricks, seats, strict=True)] for seat in range(4)]
    deal = uncalled([" ".join([hand[-1], *hand[:-1]]) for hand in hands], preset, score, switches, run)
    deal = deal.after(f"hide {hands[0][-1]}" if "hide" in deal.state.calls else "trump S")
    for number in range(len(winners)):
        for _ in range(4):
            deal = deal.after(hands[deal.state.to_move][number])
    assert [trick.winner for trick in deal.state.tricks] == seats[: len(winners)]
    return deal


def all_fours(kicks, hands=("", "", "", ""), preset="trinidad", score=(0, 0), switches=None):
    """A deal in which these cards will be kicked, if the pack is run far enough."""
    hands, kicks = [hand.split() for hand in hands], [*kicks.split(), None, None, None]
    deck = [*round_the_table(hands, 0, 6), kicks[0], *round_the_table(hands, 6, 9), kicks[1]]
    deck += [*round_the_table(hands, 9, 12), kicks[2], kicks[3]]
    return OpenDeal.start(choose_rules("all-fours", preset, switches).start(DEALER, score), fill(deck))
