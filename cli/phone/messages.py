"""Pictures as the JSON that a page draws. The page knows no rule: what is legal and who won are said here.

Places count clockwise from the guest: 0 is the bottom of the screen, 1 the left, 2 the top, 3 the right.
Pairs of numbers are the guest's team's, then the other team's. A page may stay open while its laptop is
upgraded, so a field is only ever added.
"""

from collections.abc import Iterable, Sequence

from cli.games import describe, words_for
from cli.phone.line import Json
from cli.session import pace
from cli.session.offers import for_guests
from cli.session.picture import Action, Advice, Alert, Picture, Reading, ScoreSheet, Turn
from cli.session.room_picture import RoomPicture
from cli.session.scene import place_of as place_for
from cli.words import phones as words
from cli.words.phrases import joined, titled
from cli.words.room import standing_by
from cli.words.room import title as room_title
from cli.words.voice import Voice
from p2p.device.match import Match
from p2p.engine import Rules
from p2p.room.evening import Evening, Talk
from p2p.table.events import Said


def isolated(names: Sequence[str]) -> list[str]:
    """Unless it is isolated, a name written right to left swaps places with the score that follows it."""
    return [name if name.isascii() else f"\u2068{name}\u2069" for name in names]


def aim(rules: Rules, voice: Voice | None) -> str:
    """With no `voice`, for someone whose partner is not known yet."""
    return words_for(rules).aim(voice or Voice(words.ANY_FOUR, 0), rules.start(0, (0, 0)))


def rulebook(rules: Rules, voice: Voice | None) -> Json:
    return {
        "game": rules.game.title,
        "preset": rules.preset.name,
        "target": rules.target,
        "aim": aim(rules, voice),
        "rules": describe(rules),
    }


def own_door(rules: Rules, name: str, voice: Voice | None, printed: bool, also_holds: str | None) -> Json:
    """What anyone who has a guest's own link may see before sitting down. `voice` is that of their seat."""
    return {
        "type": "door",
        "game": rules.game.title,
        "teams": words.teams(voice.names, voice.you or 0) if voice else words.playing_as(name),
        "aim": aim(rules, voice),
        "warning": joined(also_holds and words.second_seat(also_holds), words.PRINTING if printed else None),
        "sit": words.SIT_HERE_TOO if also_holds else words.SIT_DOWN,
    }


def room_door(evening: Evening, printed: bool, trouble: str) -> Json:
    return {
        "type": "door",
        "game": room_title(evening.host),
        "teams": f"{titled(evening.rules)}.",
        "aim": aim(evening.rules, None),
        "warning": joined(trouble, words.PRINTING if printed else None),
        "asksName": True,
        "sit": words.SIT_DOWN if None in evening.seats else words.JOIN_THE_QUEUE,
        "watch": words.JUST_WATCH,
    }


def doorstep(evening: Evening) -> Json:
    return {"type": "door", "game": room_title(evening.host), "teams": words.to_be_let_in(evening.host)}


def welcome(match: Match, voice: Voice, picture: Picture) -> Json:
    plays = picture.you is not None
    return {
        "type": "welcome",
        **rulebook(picture.rules, voice if plays else None),
        "id": match.fingerprint,
        "plays": plays,
        "hints": match.hints and plays,
        "players": [{"name": place.name} for place in picture.places],
        "sides": words.US_AND_THEM if plays else [words.pair(*side.players) for side in picture.sides],
        "sheets": [sheet(picture, each) for each in picture.sheets],
        "talk": [],  # it has come with "inside"
    }


def step(picture: Picture) -> Json:
    news, ending, scored = picture.news, picture.ending, picture.sheet if picture.news.scored else None
    won = ending is not None and picture.you is not None and ending.winner == picture.sides[0].team
    return {
        "type": "step",
        "table": table(picture) if picture.deal else {},
        # The cut cards go back into the pack, and a page is sent no card that another seat may hold.
        "says": news.lines if picture.deal else news.lines[-1:],
        "pause": pace.A_SCORE if scored and picture.you is None else picture.pause,
        "sheet": scored and sheet(picture, scored),
        "turn": picture.turn and turn(picture.turn),
        "ending": ending and {"won": won, "text": joined(*ending.lines)},
        "actions": offers(picture),
    }


def table(picture: Picture) -> Json:
    last = picture.last_trick
    return {
        "deal": picture.deal,
        "sealed": [seal[:6] for seal in picture.seals],
        "hand": () if picture.ending else picture.bottom.hand or (),
        "places": [
            {
                "tag": "" if place.tag == "phone" and picture.you in (place.seat, None) else place.tag,
                "held": place.held,
                "card": place.card,
                "call": place.call,
                "deals": place.deals,
                "moves": place.moves,
                "takes": place.takes,
                "title": place.title,
                "laid": place.laid,
            }
            for place in picture.places
        ],
        "waiting": picture.status,
        "trump": picture.trump,
        "settled": picture.trump_settled,
        "faceDown": picture.trump_hidden,
        "laid": picture.bottom.hidden,
        "kicks": picture.kicks,
        "pile": picture.pile,
        "score": [side.score for side in picture.sides],
        "tally": [side.tally_words for side in picture.sides],
        "facts": [{"name": fact.name, "value": fact.value} for fact in picture.facts],
        "lastTrick": last
        and [
            {"place": place_of(picture, s), "card": card, "takes": s == last.winner} for s, card in last.plays
        ],
        "lastTrickOf": last and last.of_deal,
    }


def turn(asked: Turn) -> Json:
    options = [{"move": call.move, "label": call.label, "card": call.card} for call in asked.calls]
    return {"id": asked.id, "question": asked.question, "legal": asked.legal, "options": options}


def sheet(picture: Picture, scored: ScoreSheet) -> Json:
    teams = [side.team for side in picture.sides]
    return {
        "deal": scored.deal,
        "headline": scored.headline,
        "lines": [
            {
                "name": line.name,
                "why": line.why,
                "points": [line.points if line.team == t else 0 for t in teams],
            }
            for line in scored.lines
        ],
        "score": [scored.score[team] for team in teams],
        "next": scored.next_dealer,
        "verdict": scored.verdict,
    }


def verified(scored: ScoreSheet) -> Json:
    return {"type": "verified", "deal": scored.deal, "verdict": scored.verdict}


def hint(asked: Turn, advice: Advice) -> Json:
    return {"type": "hint", "turn": asked.id, "move": advice.move, "text": advice.text}


def reading(text: Reading) -> Json:
    return {"type": "reading", "title": text.title, "lines": text.lines}


def said_at_table(picture: Picture, said: Said) -> Json:
    place, name = place_of(picture, said.seat), picture.place(said.seat).name
    return {
        "type": "said",
        "place": place,
        "name": name,
        "yours": said.seat == picture.you,
        "text": said.text,
    }


def said_in_room(talk: Talk, reader: str | None) -> Json:
    return {"type": "said", "place": None, "name": talk.name, "yours": talk.name == reader, "text": talk.text}


def notice(picture: Picture) -> Json:
    return {"type": "notice", **_alerts(picture.alerts)}


def switches(picture: Picture) -> Json:
    each = [{"word": s.word, "label": s.label, "about": s.about, "on": s.on} for s in picture.switches]
    return {"type": "switches", "switches": each}


def offers(picture: Picture) -> list[Json]:
    """The hint has a button of its own."""
    return _buttons(action for action in picture.actions if action.word != "hint")


def room(picture: RoomPicture, between_matches: bool) -> Json:
    clockwise = sorted(picture.seats, key=lambda each: place_for(each.seat, picture.you or 0, picture.rules))
    return {
        "type": "room",
        **rulebook(picture.rules, None),
        "between": between_matches,
        "title": picture.title,
        "terms": picture.terms,
        "status": picture.status,
        "seats": [
            {
                "name": each.name,
                "tag": "" if each.tag == "phone" else each.tag,
                "yours": each.seat == picture.you,
                "sit": each.sit and _button(each.sit),
            }
            for each in clockwise
        ],
        "queue": picture.queue,
        "onlookers": picture.onlookers,
        "company": standing_by(picture.queue, picture.onlookers),
        "result": picture.result,
        "series": picture.series,
        "tally": [{"name": line.name, "won": line.won, "played": line.played} for line in picture.tally],
        "alert": _alerts([for_guests(alert) for alert in picture.alerts]),
        "actions": _buttons(picture.actions),
    }


def place_of(picture: Picture, seat: int) -> int:
    return [place.seat for place in picture.places].index(seat)


def _alerts(alerts: Sequence[Alert]) -> Json:
    text = joined(*(joined(alert.text, alert.ask) for alert in alerts))
    return {"text": text, "actions": _buttons(action for alert in alerts for action in alert.actions)}


def _buttons(actions: Iterable[Action]) -> list[Json]:
    return [_button(action) for action in actions if action.listed and action.for_guests]


def _button(action: Action) -> Json:
    button: Json = {"word": action.word, "label": action.label}
    if asked := action.confirm:
        details = joined(*asked.details)
        button["confirm"] = {"question": asked.question, "details": details, "yes": asked.yes, "no": asked.no}
    return button
