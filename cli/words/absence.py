"""A device that has gone quiet, the vote to go on without it, and its way back."""

from collections.abc import Sequence

from cli.words.phrases import joined
from cli.words.voice import Voice
from p2p.device.events import Prospect, VoteCalled, Waiting
from p2p.table.events import Dropped

CUT_OFF = "This computer reaches fewer than half the table, so it is probably the one cut off."
CHECK_THE_NETWORK = "Check its Wi-Fi. Play resumes by itself when the network is back."
MAY_BE_OVER = "Nobody has answered since this computer came back, so the match may be over."
WAIT = "Play resumes by itself when they are back."
WAIT_OR_VOTE = "Keep waiting, or call a vote to go on with a bot."
FORFEIT, REDEAL = "go on, and they forfeit the hand", "go on, and deal again"
FORFEIT_ALONE, REDEAL_ALONE = "go on alone, and they forfeit", "go on alone, and deal again"
GO_ON, KEEP_WAITING = "yes, go on", "no, keep waiting"
GO_ON_ALONE = "Go on alone?"
ALONE = (
    "Nobody else has a say in this, and bots on this computer will play their hands.",
    "If the others are still at the table, this is a side game that will not count.",
)
SECOND_ENDING = "If the match has ended already, nobody else will have signed your ending."
OWN_ENDING = "This ending is your word only. The others may be playing on without you."
OTHERS_TO_ANSWER = "Waiting for the others to answer."
MOVE_TO_STAY = "The others are voting to go on without you. Make your move, and the vote is off."
TAKE_SEAT_BACK = "take your seat back"
SEAT_IS_COMING = "The bot finishes the deal that has begun, and then the seat is yours."


def not_seated(voice: Voice, seats: Sequence[int]) -> str:
    return voice.sentence(voice.people(seats), "{who} has not sat down.", "{who} have not sat down.")


def quiet(voice: Voice, waiting: Waiting) -> str:
    gone = [seat for seat in waiting.seats if seat not in waiting.vetoing]
    if waiting.answering:
        forms = "{who} has not moved for a long time.", "{who} have not moved for a long time."
    else:
        forms = "{who} has gone quiet.", "{who} have gone quiet."
    return joined(_say(voice, gone, *forms), _say(voice, waiting.vetoing, *_VETOING))


_VETOING = "{who} keeps refusing the forfeit.", "{who} keep refusing the forfeit."


def _say(voice: Voice, seats: Sequence[int], one: str, many: str) -> str:
    return voice.sentence(voice.people(seats), one, many) if seats else ""


def vote(voice: Voice, called: VoteCalled) -> str:
    who = voice.who(*voice.people(called.seats))
    if called.redeal:
        return f"A vote: go on without {who}, dealing this hand again?"
    return f"A vote: go on without {who}, with this hand forfeit?"


def refused(voice: Voice, by: Sequence[int], called: VoteCalled) -> str:
    who = voice.subject(*voice.people(by))
    if called.redeal:
        return f"{who} said no to dealing again, so the vote is off."
    return f"{who} said no to the forfeit, so the vote is off."


def dropped(voice: Voice, drop: Dropped) -> str:
    by, who = voice.subject(*voice.people(drop.by)), voice.who(*voice.people(drop.seats))
    bots = "A bot takes over." if len(drop.seats) == 1 else "Bots take over."
    if drop.alone:
        return f"{by} went on alone, without {who}. {bots}"
    return f"{by} voted to go on without {who}. {bots}"


def left_out(voice: Voice, by: Sequence[int], prospect: Prospect) -> str:
    return joined(
        f"{voice.subject(*voice.people(by))} went on without you, and a bot has your seat.",
        played_since(voice, prospect),
        f"By taking it back you accept the score: {voice.standing(prospect.score)}.",
    )


def played_since(voice: Voice, prospect: Prospect) -> str:
    who = voice.who(*voice.people(prospect.played_by))
    return f"Every hand since was run by {who}."


def seed_lost(deal: int) -> str:
    return (
        f"This computer's secrets for deal {deal} are gone, as after a restored backup, so it cannot finish "
        "that deal. Ask the others to go on without you. You can take your seat back from the next one."
    )
