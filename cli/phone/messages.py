"""Pictures as the JSON that a page draws. The page knows no rule: what is legal and who won are said here.

Places count clockwise from the guest: 0 is the bottom of the screen, 1 the left, 2 the top, 3 the right.
Pairs of numbers are the guest's team's, then the other team's.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cli.games import describe, words_for
from cli.phone.page_socket import Json
from cli.session.pace import A_SCORE
from cli.session.picture import NO_NEWS, Action, Alert, Picture, ScoreSheet
from cli.session.room_picture import RoomPicture
from cli.session.scene import place_of
from cli.words import phones as words
from cli.words.phrases import side_name, titled
from cli.words.room import ARE_YOU, standing_by
from cli.words.room import title as room_title
from cli.words.voice import Voice
from p2p.device.match import Match
from p2p.engine import Rules
from p2p.i18n import joined
from p2p.room.state import RoomState


def isolated(names: Sequence[str]) -> list[str]:
    """Wrap names in Unicode's bidirectional isolates.

    Unless it is isolated, a name written right to left swaps places with the score that follows it.
    """
    return [name if name.isascii() else f"\u2068{name}\u2069" for name in names]


def aim(rules: Rules, voice: Voice | None) -> str:
    """The object of the game. With no `voice`, for someone whose partner is not known yet."""
    return words_for(rules).aim(voice or Voice(words.ANY_FOUR, 0), rules.start(0, (0, 0)))


def rulebook(rules: Rules, voice: Voice | None) -> Json:
    """The fields that name the game, and give its aim and its rules."""
    return {
        "game": rules.preset.title,
        "target": rules.target,
        "aim": aim(rules, voice),
        "rules": describe(rules),
    }


def own_door(rules: Rules, name: str, voice: Voice | None, also_holds: str | None, trouble: str) -> Json:
    """What anyone who has a guest's own link may see before sitting down. `voice` is that of their seat."""
    second_seat = also_holds and words.SECOND_SEAT.format(name=also_holds)
    return {
        "type": "door",
        "game": rules.game.title,
        "teams": words.teams(voice.marked, voice.you or 0) if voice else words.PLAYING_AS.format(name=name),
        "aim": aim(rules, voice),
        "warning": trouble or second_seat,
        "sit": words.SIT_HERE_TOO if also_holds else words.SIT_DOWN,
    }


def room_door(state: RoomState, trouble: str) -> Json:
    """What someone who opens the room's link sees before giving a name."""
    return {
        "type": "door",
        "game": room_title(state.host.name),
        "teams": words.THE_GAME.format(game=titled(state.rules)),
        "aim": aim(state.rules, None),
        "warning": trouble,
        "asksName": True,
        "sit": words.ENTER if state.tournament else words.SIT_DOWN if state.free else words.JOIN_THE_QUEUE,
        "watch": words.JUST_WATCH,
    }


def who_are_you(state: RoomState, namesake: str, name: str, watches: bool) -> Json:
    """The question whether a newcomer is the earlier guest of the same name."""
    return {
        "type": "door",
        "game": ARE_YOU.format(name=namesake),
        "teams": words.IF_SO.format(host=state.host.name),
        "wish": {"name": name, "watch": watches},
        "sit": words.THAT_IS_ME,
        "watch": words.SOMEONE_ELSE.format(name=namesake),
    }


def doorstep(state: RoomState) -> Json:
    """What a newcomer sees while waiting for the host to let them in."""
    waiting = words.TO_BE_LET_IN.format(host=state.host.name)
    return {"type": "door", "game": room_title(state.host.name), "teams": waiting}


def as_it_stands(match: Match, picture: Picture) -> list[Json]:
    """The messages for a page that has just come to this match, or come back."""
    voice, plays = picture.voice, picture.voice.you is not None
    welcome = {
        "type": "welcome",
        **rulebook(picture.rules, voice if plays else None),
        "id": match.fingerprint,
        "plays": plays,
        "hints": match.hints and plays,
        "players": [{"name": place.name} for place in picture.places],
        "sides": words.US_AND_THEM if plays else [side_name(voice.pair(team)) for team in (0, 1)],
        "sheets": [_sheet(voice, sheet) for sheet in picture.sheets],
    }
    table = step(replace(picture, news=NO_NEWS, pause=0))
    return [welcome, table, *_hint(picture), _notice(picture), _switches(picture)]


def changes(before: Picture, picture: Picture) -> Iterator[Json]:
    """The messages for a page that has been sent the picture `before`."""
    news = picture.news
    if talk := news.said:
        yours, name = talk.seat == picture.voice.you, picture.place(talk.seat).name
        yield said(name, talk.text, yours, place_of(talk.seat, picture.bottom.seat, picture.rules))
    elif news.lines or _looks(picture) != _looks(before):
        yield step(picture)
    if news.reading:
        yield {"type": "reading", **vars(news.reading)}
    for old, new in zip(before.sheets, picture.sheets, strict=False):
        if new.deal == old.deal and new.verdict != old.verdict:
            yield {"type": "verified", "deal": new.deal, "verdict": new.verdict}
    if picture.advice != before.advice:
        yield from _hint(picture)
    for message in (_notice, _switches):
        if message(picture) != message(before):
            yield message(picture)
    if news.bell and picture.step == before.step:  # a turn buzzes when the page comes to show it
        yield {"type": "buzz", "text": ""}


def step(picture: Picture) -> Json:
    """The message for one step of play: the table, what was said, and any turn, score or ending."""
    news, turn, ending, voice = picture.news, picture.turn, picture.ending, picture.voice
    plays, scored = voice.you is not None, picture.sheet if news.scored else None
    won = plays and ending is not None and ending.winner == voice.our_team
    asked = turn and {"id": turn.id, "question": turn.question, "legal": turn.legal, "options": turn.calls}
    reading_time = 0 if plays else A_SCORE  # a player closes the score when they have read it
    return {
        "type": "step",
        "table": _table(picture) if picture.deal else {},
        # The cut cards go back into the pack, and a page is sent no card that another seat may hold.
        "says": news.lines if picture.deal else news.lines[-1:],
        "pause": reading_time if scored else picture.pause,
        "sheet": scored and _sheet(voice, scored),
        "turn": asked,
        "ending": ending and {"won": won, "text": joined(*ending.lines), "board": ending.board},
        "fanfare": picture.fanfare,
        "actions": _offers(picture),
    }


def answer(request: str, refusal: str) -> Json:
    if refusal:
        return {"type": "refused", "id": request, "text": refusal}
    return {"type": "accepted", "id": request}


def said(name: str, text: str, yours: bool, place: int | None = None) -> Json:
    return {"type": "said", "place": place, "name": name, "yours": yours, "text": text}


def room(picture: RoomPicture, between_matches: bool) -> Json:
    """The message that shows the room: its seats, queue, tally and buttons."""
    clockwise = sorted(picture.seats, key=lambda each: place_of(each.seat, picture.you or 0, picture.rules))
    as_they_are = "title", "status", "queue", "onlookers", "result", "board", "series"
    return {
        "type": "room",
        **rulebook(picture.rules, None),
        **{field: getattr(picture, field) for field in as_they_are},
        "terms": titled(picture.rules),
        "between": between_matches,
        "seats": [
            {
                "name": each.name,
                "tag": "" if each.on_a_phone else each.tag,
                "yours": each.seat == picture.you,
                "sit": each.sit and _button(each.sit),
            }
            for each in clockwise
        ],
        "company": joined(*standing_by(picture.queue, picture.onlookers)),
        "tables": picture.tables,
        "tally": [{"name": line.name, "won": line.won, "played": line.played} for line in picture.tally],
        "alert": _alerts(picture.alerts),
        "actions": _buttons(picture.actions),
    }


def _looks(picture: Picture) -> object:
    """The step of play, and what can change on the table without play having moved on."""
    return picture.step, picture.places, picture.facts, _offers(picture)


def _table(picture: Picture) -> Json:
    last, ours_first, seats = picture.last_trick, picture.voice.ours_first, [at.seat for at in picture.places]
    plays = last and [
        {"place": seats.index(s), "card": card, "takes": s == last.winner} for s, card in last.plays
    ]
    return {
        "deal": picture.deal,
        "sealed": [seal[:6] for seal in picture.seals],
        "hand": () if picture.ending else picture.bottom.hand or (),
        "places": picture.places,
        "waiting": picture.status,
        "trump": picture.trump,
        "settled": picture.trump_settled,
        "faceDown": picture.trump_hidden,
        "laid": picture.bottom.hidden,
        "kicks": picture.kicks,
        "pile": picture.pile,
        "score": ours_first(picture.score),
        "tally": list(map(words_for(picture.rules).tally_words, ours_first(picture.tally))),
        "facts": picture.facts,
        "lastTrick": plays,
        "lastTrickOf": picture.last_trick_of,
    }


def _sheet(voice: Voice, sheet: ScoreSheet) -> Json:
    teams = voice.ours_first((0, 1))
    lines = [vars(at) | {"points": [at.points if at.team == t else 0 for t in teams]} for at in sheet.lines]
    return {
        "deal": sheet.deal,
        "headline": sheet.headline,
        "lines": lines,
        "score": voice.ours_first(sheet.score),
        "next": sheet.next_dealer,
        "verdict": sheet.verdict,
        "review": sheet.review and _button(sheet.review),
    }


def _hint(picture: Picture) -> Iterator[Json]:
    if (turn := picture.turn) and (advice := picture.advice):
        yield {"type": "hint", "turn": turn.id, "move": advice.move, "text": advice.text}


def _notice(picture: Picture) -> Json:
    return {"type": "notice", **_alerts(picture.alerts)}


def _switches(picture: Picture) -> Json:
    each = [{"word": it.word, "label": it.label, "about": it.about, "on": on} for it, on in picture.switches]
    return {"type": "switches", "switches": each}


def _offers(picture: Picture) -> list[Json]:
    """The picture's actions as buttons, but for the hint and the review, which have their own."""
    return _buttons(action for action in picture.actions if action.word not in ("hint", "review"))


def _alerts(alerts: Sequence[Alert]) -> Json:
    """The alerts as one text with buttons. A question that a guest cannot answer is only news."""
    sentences = []
    for alert in alerts:
        theirs = all(action.for_phones for action in alert.actions)
        sentences += [alert.text, alert.ask if theirs else words.ASKED_AT_THE_LAPTOP]
    return {"text": joined(*sentences), "actions": _buttons(a for alert in alerts for a in alert.actions)}


def _buttons(actions: Iterable[Action]) -> list[Json]:
    return [_button(action) for action in actions if action.listed and action.for_phones]


def _button(action: Action) -> Json:
    confirm = action.confirm and vars(action.confirm) | {"details": joined(*action.confirm.details)}
    return {"word": action.word, "label": action.label, "confirm": confirm}
