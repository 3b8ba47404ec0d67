"""A device that has gone quiet, the vote to go on without it, and its way back."""

from collections.abc import Sequence

from cli.words.voice import Voice
from p2p.device.events import VoteCalled, Waiting

ALL_QUIET = "Everyone else has gone quiet, so check this computer's network."
WAIT_OR_VOTE = "Keep waiting, or call a vote to go on with a bot."
FORFEIT, REDEAL = "go on, and they forfeit the hand", "go on, and deal again"
GO_ON, KEEP_WAITING = "yes, go on", "no, keep waiting"
OTHERS_TO_ANSWER = "Waiting for the others to answer."
TAKE_SEAT_BACK = "take your seat back"
SEAT_IS_COMING = "The bot finishes the deal that has begun, and then the seat is yours."


def not_seated(voice: Voice, seats: Sequence[int]) -> str:
    return voice.sentence(voice.people(seats), "{who} has not sat down.", "{who} have not sat down.")


def quiet(voice: Voice, waiting: Waiting) -> str:
    people = voice.people(waiting.seats)
    if waiting.answering:
        return voice.sentence(
            people, "{who} has not moved for a long time.", "{who} have not moved for a long time."
        )
    return voice.sentence(people, "{who} has gone quiet.", "{who} have gone quiet.")


def vote(voice: Voice, called: VoteCalled) -> str:
    who = voice.who(*voice.people(called.seats))
    if called.redeal:
        return f"A vote: go on without {who}, dealing this hand again?"
    return f"A vote: go on without {who}, with this hand forfeit?"


def left_out(voice: Voice, by: Sequence[int]) -> str:
    return (
        f"{voice.subject(*voice.people(by))} voted to go on without you, and a bot has your seat. "
        "The record gives that as their word only."
    )
