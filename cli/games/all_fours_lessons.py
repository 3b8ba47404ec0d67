"""The lessons of All Fours: one deal as the eldest, and one as the dealer."""

from cli.games.lesson import LessonMove, LessonPlan, dealt_singly
from p2p.i18n import _

FIRST_DEAL = LessonPlan(
    _("All Fours"),
    "trinidad",
    (
        *dealt_singly("AH 2H TS 4S KD 3D", "7H 4H 9S 3S 5D 2C", "6H AS 6S 4D AC 7C", "JH 3H KS 8S AD TD"),
        "6C",
        *dealt_singly("KH 7S 9D", "QD 8C 3C", "8H 2S 7D", "6D 9C 5C"),
        "5H",
    ),
    (
        LessonMove(
            "beg",
            _(
                "You and Cy, opposite, are a team. The card turned up, the kick, proposes trump: the suit "
                "that beats all others. You hold no clubs, so do not stand: beg. Di must then say take one, "
                "giving you a chalk (point), or run the pack for a new trump."
            ),
        ),
        "run",
        LessonMove(
            "AH",
            _(
                "Di had no clubs either, so ran rather than say take one. The highest trump dealt scores "
                "High and the lowest Low: you hold both, A♥ and 2♥. Now hunt the jack of trumps. Lead A♥: "
                "when trump is led, all must play trump if they can."
            ),
        ),
        "4H 6H 3H",
        LessonMove(
            "KH",
            _(
                "You won that lift, so you lead again. The jack scores 1 if its own side brings it home, "
                "but 3 if the other side catches it. That is hang jack. Lead K♥, and see if it falls."
            ),
        ),
        "7H 8H JH",
        LessonMove(
            "4S",
            _(
                "You hanged the jack! The last chalk is Game, for the cards in your team's lifts: a ten "
                "counts 10, ace 4, king 3, queen 2, jack 1. So keep 10♠ safe for now, and lead 4♠."
            ),
        ),
        "3S AS 8S AC 5C",
        LessonMove(
            "TS",
            _(
                "You have no clubs, so you may play anything. Cy's A♣ is winning this lift for your team: "
                "give it your 10♠, which counts ten towards Game."
            ),
        ),
        "2C 4D AD",
        LessonMove(
            "2H",
            _(
                "Here All Fours is unlike most games: you may trump even while you hold the suit led. You "
                "have diamonds, so 7♠ is barred, but 2♥ is allowed, and beats A♦. Play it. The rest is then "
                "yours."
            ),
        ),
        "5D",
    ),
    _(
        "High, Low, Jack and Game count in that order, and the first team to reach 14 wins at that instant. "
        "A kick scores at once for the dealer's team: ace 1, six 2, jack 3."
    ),
)

AS_DEALER = LessonPlan(
    _("the dealer's choice"),
    "trinidad",
    (*dealt_singly("KH 9H 4D 7D 8C 3C", "TH 5S QD 6D AC 9C", "AH 7S TD 3D KC 4C", "AS JS 2S 5H KD TC"), "9S"),
    (
        "beg",
        LessonMove(
            "take-one",
            _(
                "This time you deal, and Bo begs. Run, and spades are lost. Say take one, and Bo's team "
                "gets a chalk but spades stay trump. Your A♠, 2♠ and J♠ should make High, Low and Jack: "
                "three chalks for one. So take one."
            ),
        ),
    ),
    _(
        "As dealer, say take one when your trumps are worth more than the chalk that it costs, and run when "
        "they are not. Never give the other team its 14th."
    ),
    dealer=0,
)
