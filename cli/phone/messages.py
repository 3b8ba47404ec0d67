"""A picture as the JSON that a page draws. The page knows no rule: what is legal and who won are said here.

Places count clockwise from the guest: 0 is the bottom of the screen, 1 the left, 2 the top, 3 the right.
Pairs of numbers are the guest's team's, then the other team's.
"""

from cli.games import describe
from cli.phone.line import Json
from cli.session.picture import Picture, ScoreSheet
from cli.words.phrases import joined
from p2p.device.match import Match


def welcome(match: Match, picture: Picture) -> Json:
    rules = picture.rules
    return {
        "id": match.fingerprint,
        "game": rules.game.title,
        "preset": rules.preset.name,
        "target": rules.target,
        "rules": describe(rules),
        "hints": match.hints,
        "players": [{"name": place.name} for place in picture.places],
        "sheets": [sheet(picture, each) for each in picture.sheets],
    }


def step(picture: Picture) -> Json:
    news, ending = picture.news, picture.ending
    return {
        "table": table(picture) if picture.deal else {},
        # The cut cards go back into the pack, and a page is sent no card that another seat may hold.
        "says": news.lines if picture.deal else news.lines[-1:],
        "pause": picture.pause,
        "sheet": sheet(picture, picture.sheet) if picture.sheet and news.scored else None,
        "turn": turn(picture),
        "ending": ending and {"won": ending.winner == picture.sides[0].team, "text": joined(*ending.lines)},
    }


def table(picture: Picture) -> Json:
    last = picture.last_trick
    return {
        "deal": picture.deal,
        "sealed": [seal[:6] for seal in picture.seals],
        "hand": picture.bottom.hand or (),
        "places": [
            {
                "tag": "" if (place.seat, place.tag) == (picture.you, "phone") else place.tag,
                "held": place.held,
                "card": place.card,
                "call": place.call,
                "deals": place.deals,
                "moves": place.moves,
                "takes": place.takes,
            }
            for place in picture.places
        ],
        "waiting": picture.status,
        "trump": picture.trump,
        "settled": picture.trump_settled,
        "kicks": picture.kicks,
        "pile": picture.pile,
        "score": [side.score for side in picture.sides],
        "tally": [side.tally_words for side in picture.sides],
        "facts": [{"name": fact.name, "value": fact.value} for fact in picture.facts],
        "lastTrick": last
        and [
            {"place": place_of(picture, s), "card": card, "takes": s == last.winner} for s, card in last.plays
        ],
    }


def turn(picture: Picture) -> Json | None:
    if not (asked := picture.turn):
        return None
    options = [{"move": call.move, "label": call.label} for call in asked.calls]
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


def notice(picture: Picture) -> Json:
    """The alerts or the second question, and a button for each action but the hint, which has its own."""
    if asked := picture.confirming:
        text = joined(asked.question, *asked.details)
    else:
        text = joined(*(joined(alert.text, alert.ask) for alert in picture.alerts))
    offered = (action for action in picture.on_offer if action.listed and action.word != "hint")
    return {"text": text, "actions": [{"word": action.word, "label": action.label} for action in offered]}


def place_of(picture: Picture, seat: int) -> int:
    return [place.seat for place in picture.places].index(seat)
