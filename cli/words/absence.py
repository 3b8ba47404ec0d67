"""Who is at the table: someone missing, going on without them, coming back, leaving and standing in.

Every question says what each answer does to the score.
"""

from collections.abc import Sequence

from cli.words.phrases import joined
from cli.words.voice import Score, Voice
from p2p.device.events import OtherTable, SeatRequest, Vote, Waiting
from p2p.engine.cards import partner
from p2p.table.events import Dropped, Rejoined, Seated
from p2p.table.moving import Way

CUT_OFF = "This computer reaches fewer than half the table, so it is probably the one cut off."
CHECK_THE_NETWORK = "Check its Wi-Fi. Play resumes by itself when the network is back."
MAY_BE_OVER = "Nobody has answered since this computer came back, so the match may be over."
FORFEIT, REDEAL = "go on, and they forfeit", "go on, and deal again"
FORFEIT_ALONE, REDEAL_ALONE = "go on alone, and they forfeit", "go on alone, and deal again"
GO_ON_WITH_A_BOT, GO_ON_BY_ONESELF = "go on with a bot", "go on alone"
FORFEIT_AND_SEAT, GO_ON_AND_SEAT = "they forfeit, and {name} sits in", "go on, and {name} sits in"
GO_ON, KEEP_WAITING = "yes, go on", "no, keep waiting"
GO_ON_ALONE = "Go on alone?"
ALONE = (
    "Nobody else has a say in this, and bots on this computer will play their hands.",
    "If the others are still at the table, this game may not count.",
)
SECOND_ENDING = "If the match has ended already, nobody else will have signed your ending."
OWN_ENDING = "This ending is your word only. The others may be playing on without you."
OTHERS_TO_ANSWER = "Waiting for the others to answer."
MOVE_TO_STAY = "The others are voting to go on without you. Make your move, and the vote is off."
SEAT_IS_COMING = "The bot finishes the deal that has begun, and then the seat is yours."
STAY_HERE = "no, stay here"
KEPT = "Anything played here since you parted is kept as a side game, which does not count."
LET_THEM_SIT, KEEP_THE_BOT = "yes, let them sit", "no, keep the bot"
ASKED_FOR_A_SEAT = "You have asked for {name}'s seat. If the players agree, it is yours from the next deal."
LEAVING_SOON, STAY_AFTER_ALL = "You are leaving after this deal.", "stay after all"

GO: dict[Way, str] = {
    "sit": "go back to them",
    "return": "take your seat back",
    "watch": "watch their game",
    "accept": "take their result",
    "merge": "go back together",
}


def not_seated(voice: Voice, seats: Sequence[int]) -> str:
    return _say(voice, seats, "{who} has not sat down.", "{who} have not sat down.")


def left(voice: Voice, seats: Sequence[int]) -> str:
    return _say(voice, seats, "{who} left.", "{who} left.")


def missing(voice: Voice, waiting: Waiting) -> str:
    rest = [
        seat for seat in waiting.seats if seat not in (*waiting.vetoing, *waiting.gone, *waiting.elsewhere)
    ]
    if waiting.answering:
        forms = "{who} has not moved for a long time.", "{who} have not moved for a long time."
    else:
        forms = "{who} has gone quiet.", "{who} have gone quiet."
    return joined(
        left(voice, waiting.gone),
        _say(voice, rest, *forms),
        _say(
            voice,
            waiting.elsewhere,
            "{who} is being asked to come back.",
            "{who} are being asked to come back.",
        ),
        _say(voice, waiting.vetoing, "{who} keeps refusing to go on.", "{who} keep refusing to go on."),
    )


def stakes(voice: Voice, waiting: Waiting) -> str:
    """What waiting, a forfeit and a redeal each do to the score."""
    if waiting.after_forfeit is None:
        return f"Wait, or go on: the score stays {_score(voice, waiting.score)} either way."
    return (
        f"Waiting or dealing again keeps the score at {_score(voice, waiting.score)}. "
        f"A forfeit makes it {voice.standing(waiting.after_forfeit)}."
    )


def vote(voice: Voice, called: Vote) -> str:
    who, score = voice.who(*voice.people(called.seats)), _score(voice, called.score)
    seat = f"{called.successor} would have the seat." if called.successor else ""
    if called.after_forfeit is None:
        return joined(f"Go on without {who}, with a fresh deal? The score stays {score} either way.", seat)
    after = voice.standing(called.after_forfeit)
    return joined(
        f"Go on without {who}, who would forfeit? Yes makes it {after}. No keeps it at {score}.", seat
    )


def refused(voice: Voice, by: Sequence[int]) -> str:
    return f"{voice.subject(*voice.people(by))} said no, so the table is still waiting."


def dropped(voice: Voice, drop: Dropped) -> str:
    by, who = voice.subject(*voice.people(drop.by)), voice.who(*voice.people(drop.seats))
    if drop.alone:
        return f"{by} went on alone, without {who}."
    return f"{by} voted to go on without {who}."


def other_table(voice: Voice, other: OtherTable) -> str:
    """What the other side has done."""
    match other.way:
        case "sit":
            forms = "{who} is waiting for you in deal {deal}.", "{who} are waiting for you in deal {deal}."
        case "return":
            forms = ("{who} went on without you, and a bot has your seat.",) * 2
        case "watch":
            forms = ("{who} went on without you, and someone else has your seat.",) * 2
        case "accept":
            forms = ("{who} finished the match without you.",) * 2
        case "merge":
            forms = ("{who} went on too. You can all go back, and have deal {deal} dealt again.",) * 2
    seats = other.seats or other.played_by
    return _say(voice, seats, *forms, deal=other.deal) if seats else "The others are in another game."


def outlook(voice: Voice, other: OtherTable) -> str:
    """What a yes accepts, and what a no keeps."""
    who = voice.who(*voice.people(other.played_by)) if other.played_by else ""
    return joined(
        f"Every hand since was run by {who}." if who else "",
        f"Yes makes it {voice.standing(other.score)}. No keeps it at {_score(voice, other.own_score)}.",
    )


def going_back(other: OtherTable) -> str:
    return f"Waiting for the others to agree to go back to deal {other.deal}."


def seat_request(voice: Voice, request: SeatRequest) -> str:
    exposed = "" if request.exposes is None else exposure(voice, request.exposes)
    return joined(
        f"{request.name} asks to play in place of {voice.names[request.seat]}, from the next deal.",
        "The score stays as it is either way.",
        exposed,
    )


def exposure(voice: Voice, seat: int) -> str:
    if seat == voice.you:
        return "One computer has the other three hands, so it could work out yours."
    return f"One computer has the other three hands, so it could work out {voice.names[seat]}'s."


def declined(voice: Voice, by: Sequence[int]) -> str:
    return f"{voice.subject(*voice.people(by))} said no, so the bot keeps the seat."


def seated(voice: Voice, event: Seated) -> str:
    return f"{event.name} sits down to partner {voice.who(partner(event.seat))}, from deal {event.deal}."


def reached(voice: Voice, seats: Sequence[int]) -> str:
    return f"{voice.subject(*voice.people(seats))} can be reached again."


def rejoined(event: Rejoined) -> str:
    return f"You have left the side game, and it is void. Play goes on from deal {event.deal}."


def seed_lost(deal: int) -> str:
    return (
        f"This computer's secrets for deal {deal} are gone, as after a restored backup, so it cannot finish "
        "that deal. Ask the others to go on without you. You can take your seat back from the next one."
    )


def _say(voice: Voice, seats: Sequence[int], one: str, many: str, **parts: object) -> str:
    return voice.sentence(voice.people(seats), one, many, **parts) if seats else ""


def _score(voice: Voice, score: Score) -> str:
    return "{}–{}".format(*voice.ours_first(score))
