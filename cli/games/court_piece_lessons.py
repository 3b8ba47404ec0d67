"""The lessons of Court Piece: the basic game, and Hidden Rung for those who know it."""

from cli.games.lesson import LessonMove, LessonPlan, dealt_in_packets, dealt_singly
from p2p.i18n import _

FIRST_DEAL = LessonPlan(
    _("Court Piece"),
    "sundial",
    dealt_singly(
        "AH KH 9H 4C 7S  QH 5H 3H AS 2S KC 8C 6D",
        "JH 4H KS 9S 5S  3S QC 9C 5C QD 9D 7D 3D",
        "TH 7H 2H QS 8S  4S AC 7C 3C JD 8D 4D 2D",
        "8H 6H JS TS 6S  JC TC 6C 2C AD KD TD 5D",
    ),
    (
        LessonMove(
            "trump H",
            _(
                "You and Cy, opposite, are a team, and need 7 of the 13 tricks. First you name trump, the "
                "suit that beats all others. It is a blind call: you see five cards now, and eight more "
                "only afterwards. Your best suit is hearts, so call hearts."
            ),
        ),
        "AD",
        LessonMove(
            "6D",
            _(
                "A trick is one card from each player, and the highest of the suit led wins it. You must "
                "follow suit if you can, so play 6♦. Try a heart first, if you like, and see it refused."
            ),
        ),
        "3D 2D KD",
        LessonMove(
            "3H",
            _(
                "Di won that trick, and so leads again. Now you have no diamonds, so you may play anything. "
                "Even the smallest trump beats K♦: play 3♥."
            ),
        ),
        "7D 4D",
        LessonMove(
            "AH",
            _(
                "You won, so you lead. Lead A♥, the top trump. The others must follow suit, which takes "
                "away trumps that they could have used against you."
            ),
        ),
        "4H 2H 6H",
        LessonMove(
            "KH", _("Count them: you were dealt six trumps, and three others have fallen. Draw more with K♥.")
        ),
        "JH 7H 8H",
        LessonMove(
            "4C",
            _(
                "You need not win every trick yourself, since Cy's count for you too. Your K♣ would lose to "
                "the ace, so keep it, and lead the small 4♣."
            ),
        ),
        "5C AC 2C 3C TC",
        LessonMove(
            "KC",
            _(
                "Cy took that with the ace, so K♣ is now the best club. Play it. Those are all the rules: "
                "the rest of the hand is yours, with the coach at your elbow."
            ),
        ),
        "9C",
    ),
    _(
        "Seven tricks win the hand, and three hands win the match. Call your longest suit, follow suit when "
        "you can, and trump when you cannot."
    ),
)

HIDDEN_RUNG = LessonPlan(
    _("Hidden Rung"),
    "hidden-rung",
    dealt_in_packets(
        "AH KH 7H AS 4C, QH 3H KS 6D, 9C 5S 2H 8C",
        "JH 4H 9S 3S 2S, QC JC 5C QD, 9D 7D 3D 6C",
        "TH 5H 9H QS 8S, 4S AC KC 3C, JD 8D 4D 2D",
        "8H 6H JS TS 7S, 6S TC 7C 2C, AD KD TD 5D",
    ),
    (
        LessonMove(
            "hide 7H",
            _(
                "Here you do not name the trump. You lay one card face down, and its suit is trump, which "
                "only you know. That card cannot be played while it is down, so take a small one of your "
                "best suit: hide 7♥."
            ),
        ),
        LessonMove(
            "AS",
            _(
                "You have twelve cards in hand, and you lead. A sir (trick) that is won stays in the "
                "middle, until one player wins two in a row and collects the whole pile. Lead A♠."
            ),
        ),
        "2S 4S 6S",
        LessonMove("KS", _("That is one. Lead K♠ for two in a row, and watch the pile.")),
        "3S 8S 7S",
        LessonMove(
            "6D",
            _(
                "Nothing is collected while the card is down. It is shown when someone cannot follow suit, "
                "and that can be you: lead your only diamond, 6♦."
            ),
        ),
        "3D 2D AD KD",
        LessonMove(
            "show",
            _(
                "You have no diamonds. The first player who cannot follow suit must say show, even the one "
                "who hid the card. Say it now."
            ),
        ),
        LessonMove(
            "2H",
            _(
                "Now all know the trump, and 7♥ is back in your hand. Whoever said show must trump if they "
                "can. Try 4♣ first, if you like, and then play 2♥."
            ),
        ),
        "7D 4D",
        LessonMove(
            "AH",
            _(
                "Four sirs lie in the pile, and you won the last. Lead A♥ for two in a row, and collect all "
                "five. The rest of the hand is then yours."
            ),
        ),
        "4H 5H 6H",
    ),
    _(
        "Seven collected sirs win the hand, and all 13 are a kot. Hide a small card of your longest suit, "
        "and keep two winners in a row for when it has been shown."
    ),
)
