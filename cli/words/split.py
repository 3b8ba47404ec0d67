"""A table that has split into two games, and the ways to make it one again."""

from cli.words.absence import played_since
from cli.words.phrases import joined
from cli.words.voice import Voice
from p2p.device.events import Met, Prospect
from p2p.table.events import Reached, Rejoined

JOIN_THEM, GO_BACK, TAKE_RESULT = "join them", "go back", "take their result"
STAY = "no, stay in this game"
KEPT = "Anything played here since the split is kept as a side game, which does not count."


def reached(voice: Voice, event: Reached) -> str:
    return f"{voice.subject(*voice.people(event.seats))} can be reached again."


def rejoined(event: Rejoined) -> str:
    return f"You have left the side game, and it is void. Play goes on from deal {event.deal}."


def situation(voice: Voice, met: Met) -> str:
    """What the other side has done, and what is left to this one."""
    people = voice.people(met.seats)
    match met.course:
        case "stay" if met.finished:
            return voice.sentence(
                people,
                "{who} has finished a side game, and is not coming back to this one.",
                "{who} have finished a side game, and are not coming back to this one.",
            )
        case "join":
            return f"{voice.subject(*people)} can be reached again, and went on without you."
        case "go back":
            return f"{voice.subject(*people)} can be reached again. Too few went on here for it to count."
        case "both back":
            return f"{voice.subject(*people)} can be reached again, and both sides have gone on."
        case "apart":
            return voice.sentence(
                people,
                "{who} is in another game of this table, and neither game has to give way.",
                "{who} are in another game of this table, and neither game has to give way.",
            )
    return voice.sentence(
        people,
        "{who} is in another game, and is being asked to come to this one.",
        "{who} are in another game, and are being asked to come to this one.",
    )


def outlook(voice: Voice, prospect: Prospect) -> str:
    """What a yes accepts."""
    score = voice.standing(prospect.score)
    if not prospect.played_by:
        return f"Deal {prospect.deal} would resume with the same cards, at {score}."
    if prospect.finished:
        return joined(f"Their match is over, at {score}.", played_since(voice, prospect))
    return joined(f"Their game is in deal {prospect.deal}, at {score}.", played_since(voice, prospect))


def way(prospect: Prospect) -> str:
    if not prospect.played_by:
        return GO_BACK
    return TAKE_RESULT if prospect.finished else JOIN_THEM


def question(prospect: Prospect) -> str:
    return f"{way(prospect).capitalize()}?"


def consent_given(prospect: Prospect) -> str:
    return f"Waiting for the others to agree to go back to deal {prospect.deal}."
