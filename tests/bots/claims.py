"""All that the coach may claim, and when each claim is true. It shares no code with the coach's reasons.

A claim is a pattern. In it, <move> and <other> stand for the two cards, <m> and <o> for their ranks, <M> and
<O> for their suits, and <top> for the rank that is winning.
"""

from p2p.bots.unseen import ruled_out
from p2p.engine import DECK, Trick
from p2p.engine.cards import rank, suit

NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905
FACES = [*NUMBERS[2:11], "jack", "queen", "king", "ace"]
KINDS = {"C": "club", "D": "diamond", "H": "heart", "S": "spade"}
COUNTS = {"T": 10, "A": 4, "K": 3, "Q": 2, "J": 1}


def card_named(face, letter):
    return DECK[FACES.index(face)][0] + letter


class Position:
    def __init__(self, deal, move, other):
        self.deal, self.view, self.state, self.move, self.other = deal, deal.view(), deal.state, move, other
        self.seat, self.hand = self.view.seat, self.view.hand
        self.trump = self.state.trump or (self.view.hidden or "??")[1]
        self.table = self.state.trick.cards if self.state.trick else ()
        if self.state.kicks and not self.state.trick:
            self.trump = suit(self.state.kicks[0])
        self.jack, self.trumps = f"J{self.trump}", self.held(self.trump)
        self.unseen = set(DECK) - self.state.seen - {*self.hand, self.view.hidden}
        self.lacks = ruled_out(self.state)

    def words(self):
        words = {"top": FACES[rank(self.top())] if self.table else "?"}
        for long, move in (("move", self.move), ("other", self.other)):
            face, kind = FACES[rank(move[-2:])] if move[-2:] in DECK else "?", KINDS.get(move[-1], "?")
            words |= {long: f"{face} of {kind}s", long[0]: face, long[0].upper(): kind}
        return words

    def only(self, holds):
        return holds(self.move) and not holds(self.other)

    def avoids(self, holds):
        return holds(self.other) and not holds(self.move)

    def held(self, of):
        return sorted((card for card in self.hand if suit(card) == of[-1]), key=rank)

    def longer(self):
        return len(self.held(self.move)) - len(self.held(self.other))

    def may_hold(self, after):
        seat, shown = (self.seat + after) % 4, self.state.shown
        return self.unseen - self.lacks[seat] - ({shown} if seat != self.state.hider else set())

    def out(self, of):
        return {card for after in (1, 2, 3) for card in self.may_hold(after) if suit(card) == of[-1]}

    def above(self, card):
        return {other for other in self.out(card) if rank(other) > rank(card)}

    def master(self, card):
        return not self.above(card)

    def is_trump(self, card):
        return suit(card) == self.trump

    def top(self, *more):
        return Trick(0, (*self.table, *more)).best(self.trump)[1]

    def wins(self, card):
        return self.top(card) == card

    def ours(self, *more):
        return self.top(*more) in (*more, *self.table[-2:-1])

    def threats(self, *more):
        """Cards of opponents still to play that beat the table, under any trump that it may be."""
        top, trumps = self.top(*more), "CDHS" if self.trump == "?" else self.trump
        cards = {card for after in (1, 3) if len(self.table) + after < 4 for card in self.may_hold(after)}
        return {card for card in cards for trump in trumps if Trick(0, (top, card)).best(trump)[1] == card}

    def sure(self, *more):
        if not self.ours(*more) or self.threats(*more):
            return False
        top = self.top(*more)  # and the real hands bear it out
        real = [self.deal.hands[(self.seat + after) % 4] for after in (1, 3) if len(self.table) + after < 4]
        assert all(Trick(0, (top, card)).best(self.trump)[1] == top for hand in real for card in hand)
        return True

    def ruffs(self, after, card):
        suits = set(map(suit, self.may_hold(after)))
        return suit(card) not in suits and self.trump in suits

    def lower(self):
        return rank(self.move) < rank(self.other)

    def follows_lower(self):
        return suit(self.move) == suit(self.other) and self.lower()

    def collects(self, lead):
        """The leader would collect by winning with this card."""
        rules, pair = self.state.rules, self.state.first_of_pair
        if not pair or self.state.face_down or len(self.state.tricks) + 1 < rules["first-collect"]:
            return False
        return not (rules["ace-rule"] and lead[0] == pair[1][0] == "A")

    def ahead_of(self, card, point):
        """How many trumps would take High or Low from this card."""
        rivals = {c for c in DECK if suit(c) == self.trump} - set(self.state.kicks)
        return sum(rank(c) > rank(card) if point == "High" else rank(c) < rank(card) for c in rivals)


def holds_point(p, face, odds, point):
    card = card_named(face, p.trump)
    ahead = p.ahead_of(card, point)
    return (
        card in p.hand and ahead <= {"is sure of": 0, "has a good chance of": 2, "has a chance of": 5}[odds]
    )


def number(word):
    return NUMBERS.index(word.lower())


def count(card):
    return COUNTS.get(card[0], 0)


def over_jack(p, card):
    return p.is_trump(card) and rank(card) > rank(p.jack)


def guarded(p, card):
    best = p.held(card)[-1]
    return card != best and len(p.above(best)) == len(p.held(card)) - 1


def honour(p, card):
    return rank(p.held(card)[-1]) >= rank("JC") and not p.master(p.held(card)[-1])


def promotes(p, card):
    higher = p.above(card)
    return len(higher) == 1 and any(c != card and p.above(c) == higher for c in p.held(card))


def partner_led(p, card):
    return any(t.leader == (p.seat + 2) % 4 and suit(t.cards[0]) == suit(card) for t in p.state.tricks)


def threatened_by(p, own_suit, others):
    """What the sentence says can beat the move is just what can."""
    suits = set(map(suit, p.threats(p.move)))
    return (suit(p.move) in suits, bool(suits - {suit(p.move)})) == (own_suit, others)


LEADS = {
    "they cannot beat (?:your <move>|this card)": lambda p: p.only(p.sure),
    "only a trump can beat your <move>": lambda p: p.only(p.master) and threatened_by(p, False, True),
    "Lead low in this suit, and keep the <o>": lambda p: not p.table and p.follows_lower(),
    r"the (\w+) beats your <o>, but not this": lambda p, face: (
        card_named(face, suit(p.move)) in p.above(p.other) - p.above(p.move)
    ),
    "your partner has no <M>s": lambda p: p.only(lambda c: p.ruffs(2, c)),
    "an opponent has no <O>s": lambda p: p.avoids(lambda c: p.ruffs(1, c) or p.ruffs(3, c)),
    "Draw trumps": lambda p: not p.table and p.only(p.is_trump) and p.out(p.trump),
    r"you hold (\d+), with (\d+) unseen": lambda p, held, out: (
        (int(held), int(out)) == (len(p.trumps), len(p.out(p.trump)))
    ),
    "Lead a plain suit, and keep your trumps": lambda p: not p.table and p.avoids(p.is_trump),
    r"once the (\w+) is gone, you hold the best <M>": lambda p, face: (
        p.only(lambda c: promotes(p, c)) and p.above(p.move) == {card_named(face, suit(p.move))}
    ),
    "Lead your only <M>": lambda p: p.only(lambda c: len(p.held(c)) == 1),
    "your shorter suit": lambda p: p.longer() < 0,
    "your longer suit": lambda p: p.longer() > 0,
    "with no <M>s left, you can trump them": lambda p: p.trumps and not p.is_trump(p.move) and p.out(p.move),
    "your <other>, the best left in its suit": lambda p: p.avoids(p.master),
    r"Let others lead <O>s: with a higher one unseen, your (\w+)": lambda p, face: (
        p.avoids(lambda c: honour(p, c)) and p.held(p.other)[-1] == card_named(face, suit(p.other))
    ),
    r"the last of your (\w+) <M>s": lambda p, held: number(held) == len(p.held(p.move)),
    "your partner has led <M>s": lambda p: p.only(lambda c: partner_led(p, c)),
    "safer winner first: more <M>s are unseen than <O>s": lambda p: (
        p.master(p.move) and len(p.out(p.move)) > len(p.out(p.other))
    ),
    "with a small card, and keep your <other>": lambda p: p.only(lambda c: rank(c) < rank("TC")),
}
FOLLOWS = {
    "Your partner's <top> may not hold, so make the last player beat your <move>": lambda p: (
        p.ours() and p.threats() > p.threats(p.move) and p.only(p.wins)
    ),
    "Overtaking your partner gives you the next lead": lambda p: (
        p.ours() and p.only(p.wins) and p.sure(p.move)
    ),
    "your <move> is sure to win": lambda p: p.wins(p.move) and p.only(p.sure),
    "this (beats|trumps) the <top>": lambda p, verb: (
        p.only(p.wins) and not p.ours() and (verb == "beats") == (suit(p.move) == suit(p.top()))
    ),
    "A trump is safer": lambda p: p.only(p.is_trump),
    "Third hand": lambda p: len(p.table) == 2,
    "only a higher <M> can take it back": lambda p: threatened_by(p, True, False),
    "only a trump can take it back": lambda p: threatened_by(p, False, True),
    "only a higher <M> or a trump can take it back": lambda p: threatened_by(p, True, True),
    r"the (\w+) of (\w)\w+ could beat your <other>, but not this": lambda p, face, letter: (
        card_named(face, letter.upper()) in p.threats(p.other) - p.threats(p.move)
    ),
    "cheaply as you can: this does all that the <other> would": lambda p: (
        p.wins(p.move) and p.threats(p.move) == p.threats(p.other) and (p.lower() or p.avoids(p.is_trump))
    ),
    "too beats the table, and it keeps your <other>": lambda p: (
        p.wins(p.move) and p.wins(p.other) and (p.lower() or p.avoids(p.is_trump))
    ),
    "Your partner's <top> is sure to win": lambda p: p.sure() and not p.wins(p.move),
    "do not overtake": lambda p: p.ours() and p.avoids(p.wins),
    "Your partner's <top> is winning so far": lambda p: p.ours() and p.avoids(p.wins),
    "play low: keep the <o>": lambda p: p.follows_lower() and not p.wins(p.move),
    "Second hand plays low": lambda p: len(p.table) == 1 and p.follows_lower(),
    "Second hand need not trump": lambda p: len(p.table) == 1 and p.avoids(p.is_trump),
    "The last player could still beat it, so keep your <other>": lambda p: (
        p.threats(p.other) and p.avoids(p.wins)
    ),
    "Let this trick go, and keep your <other>": lambda p: p.avoids(p.wins) and not p.ours(),
    "A trump that does not take the trick": lambda p: p.avoids(p.is_trump) and not p.wins(p.other),
    "throw the lower card, and keep the <other>": lambda p: p.lower() and not p.wins(p.move),
    "keep your <other>: nobody else has a higher <O>": lambda p: p.avoids(p.master),
    r"Keep your <O>s: the (\w+) needs every guard": lambda p, face: (
        p.avoids(lambda c: guarded(p, c)) and p.held(p.other)[-1] == card_named(face, suit(p.other))
    ),
    "a <O> is more use to you than this <M>": lambda p: p.gain(f"mine-later-in-{suit(p.other)}") > 0,
}
PILE = {
    r"the pile of (\w+)": lambda p, size: number(size) == p.state.pile + 1,
    "A second win in a row collects": lambda p: not p.table and p.collects(p.move),
    "lead the best card left in its suit": lambda p: p.only(p.master),
    "an ace after an ace collects nothing": lambda p: p.only(p.collects),
    "Only your partner can collect": lambda p: p.collects(p.table[0]) and len(p.table) == 2,
    "the leader collects .*, so beat that card": lambda p: (
        p.collects(p.table[0]) and p.top() == p.table[0] and p.only(p.wins)
    ),
    "Nobody can collect the pile on this trick, so keep your <other>": lambda p: (
        not p.collects("2C") and p.avoids(p.master) | p.avoids(p.is_trump) | p.avoids(p.wins)
    ),
    "Nobody collects until the trump is shown, so keep your <other>": lambda p: (
        p.state.face_down and p.avoids(p.master) | p.avoids(p.is_trump) | p.avoids(p.wins)
    ),
    "Win this trick yourself: only its winner can collect the pile on the next": lambda p: (
        p.only(p.wins) and p.sure(p.move) and len(p.state.tricks) + 2 >= p.state.rules["first-collect"]
    ),
}
COUNTING = {
    "[Tt]his trick is sure to be yours": lambda p: p.sure(p.move),
    "Bring the jack of trumps home": lambda p: p.move == p.jack,
    "jack of trumps may get no safer trick": lambda p: (
        p.move == p.jack and (p.ours(p.move) or len(p.table) == 1)
    ),
    "on this one they could hang it": lambda p: p.other == p.jack and not p.sure(p.jack),
    "Your partner's jack of trumps is on the table": lambda p: p.jack in p.table[-2:-1] and p.only(p.wins),
    "The jack of trumps is on the table": lambda p: p.jack in p.table and p.only(p.wins),
    "this hangs it": lambda p: p.only(p.sure),
    r"Beat the jack of trumps: .* (\w+) points?": lambda p, points: (
        p.jack in p.table[::-2] and p.only(p.wins) and number(points) == p.state.rules["hang-jack"]
    ),
    "A trump above the jack may hang theirs": lambda p: (
        p.only(lambda c: over_jack(p, c)) and p.jack in p.unseen and len(p.table) < 3
    ),
    "may still be out, so keep your <o> to hang it": lambda p: (
        p.avoids(lambda c: over_jack(p, c)) and p.jack in p.out(p.trump)
    ),
    "Keep your other trumps to guard the jack": lambda p: p.jack in p.hand and p.avoids(p.is_trump),
    r"bank the <m>: it counts (\d+)": lambda p, n: int(n) == count(p.move) > count(p.other),
    "Fight for a trick with a ten in it": lambda p: "T" in "".join(p.table) and p.only(p.wins),
    r"They may take this trick.* counts (\w+) to Game, the <other> (\d+)": lambda p, this, that: (
        int(this.replace("nothing", "0")) == count(p.move) < count(p.other) == int(that)
        and not p.sure(p.other)
    ),
    "Your partner plays last and may take this trick, so risk the ten": lambda p: (
        len(p.table) == 1 and p.only(lambda c: c[0] == "T")
    ),
}
CALLS = {
    "With no card above a ten": lambda p: p.move == "redeal",
    r"low cards: (\w+) <M>s?": lambda p, held: (
        p.other == "redeal" and number(held) == len(p.held(p.move)) > 1
    ),
    r"you hold (\w+) <M>s?, against (\w+) <O>": lambda p, ours, theirs: (
        number(ours) == len(p.held(p.move)) > len(p.held(p.other)) == number(theirs)
    ),
    "until it is shown, so keep the <o> in hand": lambda p: rank(p.move[-2:]) < rank(p.other[-2:]),
    "Face down, your <m> cannot be drawn out": lambda p: rank(p.move[-2:]) > rank(p.other[-2:]),
    "two suits as long, .* your <M>s outrank your <O>s": lambda p: (
        not p.longer() and sum(map(rank, p.held(p.move))) > sum(map(rank, p.held(p.other)))
    ),
    "Your ace of <O>s can win without being a trump": lambda p: p.avoids(
        lambda call: f"A{call[-1]}" in p.hand
    ),
}
BEGGING = {
    "Giving one would hand them the match": lambda p: p.state.after("take-one").winner is not None,
    r"[Yy]our (\w+) (is sure of|has a good chance of|has a chance of) (High|Low)": holds_point,
    r"[Yy]our jack(?:, with (\w+) guards?,)? may come home": lambda p, guards: (
        p.jack in p.hand and number(guards or "no") == len(p.trumps) - 1
    ),
    r"[Yy]our (\w+) can hang the jack": lambda p, face: (
        card_named(face, p.trump) in p.hand and face in ("queen", "king", "ace") and p.jack in p.unseen
    ),
    r"(\w+) trumps? (?:help to win|will do little for) Game": lambda p, held: number(held) == len(p.trumps),
    "[Aa] run could kick points for the dealer": lambda p: p.move == "stand",
    "[Aa] new kick may score for you": lambda p: p.move == "run",
    "[Tt]he dealer may give you one": lambda p: p.move == "beg",
    "[Ii]t saves giving them a point": lambda p: p.move == "run",
    "[Ww]ith no trump you cannot win High or Low": lambda p: not p.trumps,
    r"[Yy]our (\w+) is too (?:low|high) to count on for (High|Low)": lambda p, face, point: (
        card_named(face, p.trump) == p.trumps[-(point == "High")]
        and p.ahead_of(card_named(face, p.trump), point)
    ),
    "[Tt]hey could hang your jack": lambda p: p.jack in p.hand and any(over_jack(p, c) for c in p.unseen),
    "[Yy]ou have no trump to hang the jack": lambda p: (
        p.jack in p.unseen and not any(over_jack(p, c) for c in p.hand)
    ),
}
FIGURES = {
    "wins the hand more often than": lambda p: p.gain("hand") + p.gain("court") > 0,
    "does better for the jack than": lambda p: p.gain("jack") + p.gain("hang-jack") > 0,
    "wins Game more often than": lambda p: p.gain("game") > 0,
    "little to choose": lambda p: p.gain("game") < 0.02,
    "The hand is decided": lambda p: max(p.state.tricks_won) >= 7,
}
CLAIMS = LEADS | FOLLOWS | PILE | COUNTING | CALLS | BEGGING | FIGURES
