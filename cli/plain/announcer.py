"""Pictures as lines: whatever is new in each is said once."""

from collections.abc import Iterable

from cli.console import Console
from cli.session.picture import Action, Picture, Stage
from cli.words import plain as words
from cli.words.table import match_score
from p2p.i18n import joined


class Announcer:
    """The printer of pictures. `conversing` is whether there is a person to take up what is offered."""

    def __init__(self, first: Picture, console: Console, conversing: bool) -> None:
        self._before, self._console, self._conversing = first, console, conversing
        self._latest = ""  # a hand that has just been dealt is not read out again for its turn
        self._alerts: set[str] = set()

    def draw(self, picture: Picture) -> None:
        """Say what is new since the last picture."""
        before, self._before, news = self._before, picture, picture.news
        self._console.keep_private(picture.private)
        if news.bell:
            self._console.ring_bell()
        if news.ended and picture.ending:
            self._say(*picture.ending.in_full)
        else:
            self._say(*score(picture) if news.scored else news.lines)
        if news.dealt and picture.bottom.hand is not None:
            self._say(hand(picture))
        if news.reading:
            self._say(*news.reading.lines)
        if picture.stage is not before.stage or picture.bottom.seat != before.bottom.seat:
            self._begin_stage(picture)
        if picture.advice and picture.advice != before.advice:
            self._say(words.ADVICE.format(advice=picture.advice.text))
        if [link.url for link in picture.links] != [link.url for link in before.links]:
            self._say(*phones(picture))
        if (asked := picture.confirming) and not before.confirming:
            others = (words.OFFER.format(word=each.word, label=each.label) for each in picture.actions[:-2])
            self._say("", *asked.details, *others, words.CONFIRM.format(question=asked.question))
        elif not asked:
            self._raise_alerts(picture)

    def _say(self, *lines: str) -> None:
        self._console.say(*lines)
        self._latest = lines[-1] if lines else self._latest

    def _begin_stage(self, picture: Picture) -> None:
        """Say what opens a stage: pass the keyboard, a turn's hand and question, or what may follow."""
        if picture.stage is Stage.CURTAIN:
            self._say(words.CURTAIN.format(name=picture.bottom.name))
        elif picture.stage is Stage.TURN:
            if picture.private:
                self._say(*table(picture))
            if hand(picture) != self._latest:
                self._say(hand(picture))
            self._say(prompt(picture))
        elif picture.stage is Stage.END:
            self._say(*afterwards(picture))

    def _raise_alerts(self, picture: Picture) -> None:
        """Say each alert that is new, with what to type if there is a person to answer."""
        for alert in picture.alerts:
            if alert.text not in self._alerts and self._conversing:
                self._say(joined(alert.text, alert.ask), *offers(alert.actions))
            elif alert.text not in self._alerts:
                self._say(alert.text)
        self._alerts = {alert.text for alert in picture.alerts}


def hand(picture: Picture) -> str:
    """The sentence that reads out the hand in view."""
    cards = picture.bottom.hand
    return words.NO_HAND if cards is None else words.hand(cards, picture.bottom.hidden)


def prompt(picture: Picture) -> str:
    """The turn's question, with what may be typed."""
    turn, bottom = picture.turn, picture.bottom
    assert turn
    calls, cards = [call.ways_to_type[0] for call in turn.calls if not call.card], tuple(turn.by_card)
    name = bottom.name if picture.private else None
    return words.turn(name, turn.question, cards, cards == bottom.hand, calls)


def table(picture: Picture) -> list[str]:
    """The lines that tell how the deal stands."""
    facts = joined(*(words.FACT.format(name=fact.name, value=fact.value) for fact in picture.facts))
    return [*picture.summary, facts] if facts else [*picture.summary]


def help_for(picture: Picture) -> list[str]:
    """The lines that answer `help`."""
    switches = (words.switch(switch, on) for switch, on in picture.switches)
    actions = [action.word for action in picture.actions if action.key]
    return [*words.how_to_play(actions, picture.can_talk, bool(picture.links)), *switches]


def score(picture: Picture) -> list[str]:
    """The lines of a deal's score, or none while it is being played."""
    if not (sheet := picture.sheet):
        return []
    lines = (words.scored(picture.voice, line.name, line.why, line.team, line.points) for line in sheet.lines)
    if not sheet.next_dealer:  # the match's own scoreboard follows
        return [*lines, sheet.headline, ""]
    return [*lines, sheet.headline, joined(match_score(picture.voice, sheet.score), sheet.next_dealer), ""]


def afterwards(picture: Picture) -> list[str]:
    """The question that follows a match, if there is anything to go on to."""
    listed = {action.word: action.label for action in picture.actions if action.listed}
    others = [word for word in listed if word not in ("yes", "quit")]
    return [words.afterwards(listed["yes"], others)] if "yes" in listed else []


def offers(actions: Iterable[Action]) -> list[str]:
    """A line for each action, which says what to type for it."""
    return [words.OFFER.format(word=action.word, label=action.label) for action in actions]


def phones(picture: Picture) -> list[str]:
    """The invitation of each phone's link, and then each warning once."""
    warnings = dict.fromkeys(link.warning for link in picture.links if link.warning)
    return [*(link.invitation for link in picture.links), *warnings]
