"""What a television says of the room. What its page says by itself is in that page's index.html."""

TONIGHT, LEADERBOARD, BRACKET = "Tonight", "Leaderboard", "The draw"
WHO_PLAYS_WHERE, QUEUE, ENTRIES = "Who plays where", "Queue", "Entries"
WON, PLAYED, POINTS = "Won", "Played", "Points"
FEATS = {"hang-jack": "Jacks", "court": "Courts"}
BYE, OPEN_SEAT = "Bye", "open seat"
TERMS_OF_A_SERIES = "{rules}, best of {number}"
SCAN, TYPE = "On a phone, scan this", "On a laptop, type"
WINNER, WINNERS = "Tonight's winner", "Tonight's winners"
CHAMPION, CHAMPIONS, JOINT_CHAMPIONS = "Champion", "Champions", "Joint champions"
MOST_WINS = "Most matches won: {number}."
