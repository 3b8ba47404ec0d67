"""Who is at the table: someone missing, going on without them, coming back, leaving and standing in.

Every question says what each answer does to the score.
"""

from collections.abc import Iterator, Sequence

from cli.words.voice import Score, Voice
from p2p.device.events import OtherTable, SeatRequest, Vote, Waiting
from p2p.engine.cards import partner
from p2p.i18n import _, joined
from p2p.table.events import Dropped, Rejoined, Seated
from p2p.table.moving import Way

CUT_OFF = _("This computer reaches fewer than half the table, so it is probably the one cut off.")
CHECK_THE_NETWORK = _("Check its Wi-Fi. Play resumes by itself when the network is back.")
MAY_BE_OVER = _("Nobody has answered since this computer came back, so the match may be over.")
FORFEIT, REDEAL = _("go on, and they forfeit"), _("go on, and deal again")
FORFEIT_ALONE, REDEAL_ALONE = _("go on alone, and they forfeit"), _("go on alone, and deal again")
GO_ON_WITH_A_BOT, GO_ON_BY_ONESELF = _("go on with a bot"), _("go on alone")
FORFEIT_AND_SEAT, GO_ON_AND_SEAT = _("they forfeit, and {name} sits in"), _("go on, and {name} sits in")
GO_ON, KEEP_WAITING = _("yes, go on"), _("no, keep waiting")
GO_ON_ALONE = _("Go on alone?")
ALONE = (
    _("Nobody else has a say in this, and bots on this computer will play their hands."),
    _("If the others are still at the table, this game may not count."),
)
SECOND_ENDING = _("If the match has ended already, nobody else will have signed your ending.")
OWN_ENDING = _("This ending is your word only. The others may be playing on without you.")
OTHERS_TO_ANSWER = _("Waiting for the others to answer.")
MOVE_TO_STAY = _("The others are voting to go on without you. Make your move, and the vote is off.")
SEAT_IS_COMING = _("The bot finishes the deal that has begun, and then the seat is yours.")
STAY_HERE = _("no, stay here")
KEPT = _("Anything played here since you parted is kept as a side game, which does not count.")
LET_THEM_SIT, KEEP_THE_BOT = _("yes, let them sit"), _("no, keep the bot")
ASKED_FOR_A_SEAT = _(
    "You have asked for {name}'s seat. If the players agree, it is yours from the next deal."
)
LEAVING_SOON, STAY_AFTER_ALL = _("You are leaving after this deal."), _("stay after all")

GO: dict[Way, str] = {
    "sit": _("go back to them"),
    "return": _("take your seat back"),
    "watch": _("watch their game"),
    "accept": _("take their result"),
    "merge": _("go back together"),
}
ASK_TO_GO: dict[Way, str] = {
    "sit": _("Go back to them?"),
    "return": _("Take your seat back?"),
    "watch": _("Watch their game?"),
    "accept": _("Take their result?"),
    "merge": _("Go back together?"),
}


def not_seated(voice: Voice, seats: Sequence[int]) -> str:
    return voice.sentence(voice.people(seats), "{who} has not sat down.", "{who} have not sat down.")


def left(voice: Voice, seats: Sequence[int]) -> str:
    return voice.sentence(voice.people(seats), "{who} left.", "{who} left.") if seats else ""


def missing(voice: Voice, waiting: Waiting) -> str:
    """Whom the table waits for, in a sentence for each reason."""
    return joined(left(voice, waiting.gone), *_still_awaited(voice, waiting))


def _still_awaited(voice: Voice, waiting: Waiting) -> Iterator[str]:
    explained = (*waiting.vetoing, *waiting.gone, *waiting.elsewhere)
    silent = voice.people([seat for seat in waiting.seats if seat not in explained])
    if silent and waiting.answering:
        yield voice.sentence(
            silent, "{who} has not moved for a long time.", "{who} have not moved for a long time."
        )
    elif silent:
        yield voice.sentence(silent, "{who} has gone quiet.", "{who} have gone quiet.")
    if elsewhere := voice.people(waiting.elsewhere):
        yield voice.sentence(
            elsewhere, "{who} is being asked to come back.", "{who} are being asked to come back."
        )
    if vetoing := voice.people(waiting.vetoing):
        yield voice.sentence(vetoing, "{who} keeps refusing to go on.", "{who} keep refusing to go on.")


def stakes(voice: Voice, waiting: Waiting) -> str:
    """What waiting, a forfeit and a redeal each do to the score."""
    score = _score(voice, waiting.score)
    if waiting.after_forfeit is None:
        return _("Wait, or go on: the score stays {score} either way.").format(score=score)
    text = _("Waiting or dealing again keeps the score at {score}. A forfeit makes it {standing}.")
    return text.format(score=score, standing=voice.standing(waiting.after_forfeit))


def vote(voice: Voice, called: Vote) -> str:
    """The question of a vote to go on without someone."""
    who, score = voice.who(*voice.people(called.seats)), _score(voice, called.score)
    seat = called.successor and _("{name} would have the seat.").format(name=called.successor)
    if called.after_forfeit is None:
        text = _("Go on without {who}, with a fresh deal? The score stays {score} either way.")
        return joined(text.format(who=who, score=score), seat)
    question = _("Go on without {who}, who would forfeit?").format(who=who)
    return joined(question, _yes_or_no(voice, called.after_forfeit, called.score), seat)


def refused(voice: Voice, by: Sequence[int]) -> str:
    """The news that a vote to go on has failed."""
    return voice.sentence(
        voice.people(by),
        "{who} said no, so the table is still waiting.",
        "{who} said no, so the table is still waiting.",
    )


def dropped(voice: Voice, drop: Dropped) -> str:
    """Who went on without whom."""
    by, absent = voice.people(drop.by), voice.who(*voice.people(drop.seats))
    if drop.alone:
        return voice.sentence(
            by,
            "{who} went on alone, without {absent}.",
            "{who} went on alone, without {absent}.",
            absent=absent,
        )
    return voice.sentence(
        by, "{who} voted to go on without {absent}.", "{who} voted to go on without {absent}.", absent=absent
    )


def other_table(voice: Voice, other: OtherTable) -> str:
    """What the other side has done."""
    if not (people := voice.people(other.seats or other.played_by)):
        return _("The others are in another game.")
    match other.way:
        case "sit":
            return voice.sentence(
                people,
                "{who} is waiting for you in deal {deal}.",
                "{who} are waiting for you in deal {deal}.",
                deal=other.deal,
            )
        case "return":
            return voice.sentence(
                people,
                "{who} went on without you, and a bot has your seat.",
                "{who} went on without you, and a bot has your seat.",
            )
        case "watch":
            return voice.sentence(
                people,
                "{who} went on without you, and someone else has your seat.",
                "{who} went on without you, and someone else has your seat.",
            )
        case "accept":
            return voice.sentence(
                people, "{who} finished the match without you.", "{who} finished the match without you."
            )
        case "merge":
            return voice.sentence(
                people,
                "{who} went on too. You can all go back, and have deal {deal} dealt again.",
                "{who} went on too. You can all go back, and have deal {deal} dealt again.",
                deal=other.deal,
            )


def outlook(voice: Voice, other: OtherTable) -> str:
    """What a yes accepts, and what a no keeps."""
    people = voice.people(other.played_by)
    run_by = _("Every hand since was run by {who}.").format(who=voice.who(*people)) if people else ""
    return joined(run_by, _yes_or_no(voice, other.score, other.own_score))


def going_back(other: OtherTable) -> str:
    return _("Waiting for the others to agree to go back to deal {deal}.").format(deal=other.deal)


def seat_request(voice: Voice, request: SeatRequest) -> str:
    asks = _("{name} asks to play in place of {bot}, from the next deal.")
    return joined(
        asks.format(name=request.name, bot=voice.names[request.seat]),
        _("The score stays as it is either way."),
        "" if request.exposes is None else exposure(voice, request.exposes),
    )


def exposure(voice: Voice, seat: int) -> str:
    """The warning that one computer could work out this seat's hand."""
    if seat == voice.you:
        return _("One computer has the other three hands, so it could work out yours.")
    text = _("One computer has the other three hands, so it could work out {name}'s.")
    return text.format(name=voice.names[seat])


def declined(voice: Voice, by: Sequence[int]) -> str:
    """The news that a request for a bot's seat has been turned down."""
    return voice.sentence(
        voice.people(by),
        "{who} said no, so the bot keeps the seat.",
        "{who} said no, so the bot keeps the seat.",
    )


def seated(voice: Voice, event: Seated) -> str:
    text = _("{name} sits down to partner {who}, from deal {deal}.")
    return text.format(name=event.name, who=voice.who(partner(event.seat)), deal=event.deal)


def reached(voice: Voice, seats: Sequence[int]) -> str:
    return voice.sentence(voice.people(seats), "{who} can be reached again.", "{who} can be reached again.")


def rejoined(event: Rejoined) -> str:
    text = _("You have left the side game, and it is void. Play goes on from deal {deal}.")
    return text.format(deal=event.deal)


def seed_lost(deal: int) -> str:
    return _(
        "This computer's secrets for deal {deal} are gone, as after a restored backup, so it cannot finish "
        "that deal. Ask the others to go on without you. You can take your seat back from the next one."
    ).format(deal=deal)


def _yes_or_no(voice: Voice, after_yes: Score, after_no: Score) -> str:
    text = _("Yes makes it {standing}. No keeps it at {score}.")
    return text.format(standing=voice.standing(after_yes), score=_score(voice, after_no))


def _score(voice: Voice, score: Score) -> str:
    return "{}–{}".format(*voice.ours_first(score))
