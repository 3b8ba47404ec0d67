"""Which actions an audience may take, and the second question that some of them need."""

from dataclasses import replace
from functools import partial

from cli.session.picture import Action, Alert, Picture
from cli.words.phrases import joined
from cli.words.table import ASKED_AT_THE_LAPTOP


class Offers:
    def __init__(self, guest: bool) -> None:
        self._guest = guest
        self._unconfirmed: Action | None = None

    def take(self, action: Action) -> None:
        self._unconfirmed = action if action.confirm else None
        if not action.confirm:
            action.act()

    def limit(self, picture: Picture) -> Picture:
        """A confirmation stands only for as long as its action is on offer, and nothing else is meanwhile."""
        if self._guest:
            alerts, actions = tuple(map(for_guests, picture.alerts)), picture.actions
            picture = replace(picture, alerts=alerts, actions=tuple(a for a in actions if a.for_guests))
        action = self._unconfirmed = next((a for a in picture.on_offer if a == self._unconfirmed), None)
        if not (action and action.confirm):
            return picture
        answer = partial(Action, for_guests=action.for_guests)
        yes, no = (
            answer("y", "yes", action.confirm.yes, action.act),
            answer("n", "no", action.confirm.no, _stay),
        )
        return replace(picture, confirming=action.confirm, alerts=(), actions=(yes, no))


def _stay() -> None:
    """Taking any action but the unconfirmed one forgets it."""


def for_guests(alert: Alert) -> Alert:
    """A question that is not theirs to answer is only news to a guest."""
    if all(action.for_guests for action in alert.actions):
        return alert
    return Alert(joined(alert.text, ASKED_AT_THE_LAPTOP))
