"""A tournament on a phone: the one thing to know, the lists to choose from, and the standings."""

from functools import lru_cache, partial

from cli.phone.page_socket import Json
from cli.session import tournament_picture as seen
from cli.session.picture import Action
from cli.session.room_picture import table_lines
from cli.words import tournament as words
from cli.words.phrases import side_name
from p2p.room import tournament as read
from p2p.room.room import Room
from p2p.room.state import Person, Tournament


def choices(room: Room, person: Person) -> list[Action]:
    """Each partner and each table that they may pick. The page has lists of its own for these."""
    return [*_partners(room, person), *_tables(room, person).values()]


def message(room: Room, person: Person | None, is_open: bool) -> Json | None:
    """The tournament as one person's page shows it. Nothing is on offer unless the page `is_open`."""
    state, tournament = room.state, room.state.tournament
    if not tournament:
        return None
    partners, tables = (_partners(room, person), _tables(room, person)) if person and is_open else ([], {})
    number = len(tournament.rounds)
    lines = () if tournament.over else table_lines(state)
    return {
        "title": words.heading(tournament),
        "news": seen.own_news(state, person) if is_open or tournament.over else [],
        "awaited": seen.what_is_awaited(room, person) if is_open else "",
        "notes": seen.recent_decisions(tournament) if number else words.entries(state),
        "partners": [_button(action) for action in partners],
        "tables": [
            {"line": line, "watch": _button(tables[at]) if at in tables else None}
            for at, line in enumerate(lines, start=1)
        ],
        "standings": _standings(tournament),
        "you": read.number_of(tournament, person.name) if person else None,
        "seated": person is not None and person.id in state.places,
        "follows": bool(room.table_followed(person)),
        "over": tournament.over,
    }


@lru_cache(maxsize=1)  # every phone is sent the same
def _standings(tournament: Tournament) -> list[Json]:
    has_begun = any(tie.over for round in tournament.rounds for tie in round.ties)
    return [
        {
            "side": line.side,
            "place": line.place,
            "name": side_name(line.names),
            "figures": [line.won, line.played, f"{line.difference:+}"],
        }
        for line in (read.leaderboard(tournament) if has_begun else ())
    ]


def _partners(room: Room, person: Person) -> list[Action]:
    if not seen.may_choose_a_partner(room.state, person):
        return []
    name = partial(room.name_partner, person.tag)
    others = seen.partners_on_offer(room.state, person)
    actions = [_choice(f"partner-{other.id}", other.name, partial(name, other.name)) for other in others]
    return [*actions, _choice("partner-drawn", words.BY_THE_DRAW, partial(name, None))]


def _tables(room: Room, person: Person) -> dict[int, Action]:
    return {
        at: _choice(f"watch-{at}", words.WATCH_THIS.format(at=at), partial(room.follow, person.tag, at))
        for at in seen.tables_to_watch(room.state, person)
    }


def _choice(word: str, label: str, act: partial[None]) -> Action:
    return Action("", word, label, act, listed=False, for_phones=True)


def _button(action: Action) -> Json:
    return {"word": action.word, "label": action.label}
