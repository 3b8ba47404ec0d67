"""How long a person needs to take in each step of a match, in seconds at the normal pace."""

from cli.session.scene import Scene
from p2p.device.events import Asked, Event
from p2p.engine import DECK
from p2p.table import events

A_CARD, A_CALL, A_TRICK, THE_CUT = 0.65, 1.2, 1.6, 1.6
A_SCORE = 5.0  # where nobody is there to say that it has been read
THE_END, A_FANFARE = 3.0, 2.0


def pause_after(event: Event, scene: Scene) -> float:
    """The seconds to pause after an event. `scene` is as the event left it."""
    match event:
        case events.Cut():
            return THE_CUT
        case events.Moved() if scene.taker is not None:
            return A_TRICK
        case events.Moved(move=move) if move not in DECK:
            return A_CALL
        case events.Kicked() | events.Shown() | events.Dropped() | events.Returned() | events.Rejoined():
            return A_CALL
        case events.Moved(state=state) | events.Dealt(state=state) if state.to_move not in scene.open_seats:
            return A_CARD
        case Asked():  # a turn that is being taken for its player
            return A_CARD
        case events.DealOver(state=state) if state.winner is None:
            return A_SCORE
        case events.MatchOver() | events.Cheated():
            return THE_END
    return 0
