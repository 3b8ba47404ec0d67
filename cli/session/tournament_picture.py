"""A tournament as one person in it sees it: the one thing that they must know, and all that they may do."""

from collections.abc import Hashable, Iterator
from functools import partial

from cli.session.picture import Action, Alert
from cli.words import tournament as words
from p2p.engine.cards import team
from p2p.room import tournament as read
from p2p.room import tournament_orders as orders
from p2p.room.host import INTERVAL
from p2p.room.room import Room
from p2p.room.state import Person, RoomState, Tournament
from p2p.room.tournament_director import BREAK
from p2p.room.tournament_rounds import can_draw
from p2p.text import name_key


def own_news(state: RoomState, person: Person | None) -> list[str]:
    """Where they stand. During a round with a seat for them, it is their table, partner and opponents."""
    tournament = state.tournament
    assert tournament
    if tournament.over:
        return words.winners(tournament)
    if not person:
        return []
    if person not in read.entered(state):
        return [words.YOU_WATCH]
    if not tournament.rounds:
        return [_entry(state, tournament, person)]
    if not (place := state.places.get(person.id)):
        return [_without_a_seat(tournament, person)]
    drawn = words.drawn_at(state, place)
    return words.your_tie(state, place) + [words.YOU_STAND_IN.format(name=drawn)] * (drawn != person.name)


def what_is_awaited(room: Room, person: Person | None) -> str:
    """What must happen before they play again, or before the night is over."""
    state, tournament = room.state, room.state.tournament
    assert tournament
    place = state.places.get(person.id) if person else None
    if tournament.over or (place and state.table(place.at).match):
        return ""
    if not tournament.rounds:
        is_host = room.hosting and (not person or person.kind == "human")
        if is_host and not tournament.size and not can_draw(state):
            return words.TOO_FEW
        return "" if tournament.size or is_host else words.HOST_DRAWS.format(host=state.host.name)
    if place and read.no_shows(state, place.at):
        return words.WAITS_FOR.format(at=place.at, names=words.no_shows(state, place.at))
    if place:
        return words.STARTS_SOON if state.table(place.at).call else words.starts_within(round(INTERVAL))
    if playing := [at for at, tie in enumerate(tournament.ties, start=1) if not tie.over]:
        return words.still_playing(playing)
    if tournament.held:
        return words.ON_A_BREAK.format(host=state.host.name)
    return words.drawn_within(round(BREAK)) if can_draw(state) else words.TOO_FEW


def announcements(state: RoomState, person: Person | None) -> dict[Hashable, list[str]]:
    """What deserves a bell or a buzz when it is new, each under a key that lasts as long as it does."""
    if not (tournament := state.tournament):
        return {}
    news: dict[Hashable, list[str]] = {each: [each[1]] for each in words.each_decision(tournament)}
    if tournament.over:
        winners = words.winners(tournament)
        news[tuple(winners)] = winners
    elif tournament.rounds:
        news[tournament.seed, len(tournament.rounds)] = [words.heading(tournament), *own_news(state, person)]
    for suitor in _suitors(state, person):
        news[suitor.id] = [words.ASKS_YOU.format(name=suitor.name)]
    return news


def recent_decisions(tournament: Tournament) -> list[str]:
    """The host's decisions in this round and the last. The standings have them all."""
    return words.decisions(tournament, since=len(tournament.rounds) - 1)


def may_choose_a_partner(state: RoomState, person: Person | None) -> bool:
    tournament = state.tournament
    is_open = tournament is not None and tournament.style != "mixer" and not tournament.rounds
    return is_open and person in read.entered(state)


def partners_on_offer(state: RoomState, person: Person) -> list[Person]:
    """Everyone else who has entered and has no other partner, by name."""
    taken = [each for pair in read.chosen_pairs(state) if person not in pair for each in pair]
    others = (other for other in read.entered(state) if other != person and other not in taken)
    return sorted(others, key=lambda other: name_key(other.name))


def alerts(room: Room, person: Person | None) -> Iterator[Alert]:
    for suitor in _suitors(room.state, person)[:1]:
        assert person
        accept = partial(room.name_partner, person.tag, suitor.name)
        yes = Action("p", "partner", words.ACCEPT.format(name=suitor.name), accept, for_phones=True)
        yield Alert(words.ASKS_YOU.format(name=suitor.name), (yes,))


def actions(room: Room, person: Person, at: int | None) -> Iterator[Action]:
    """What a person may do in the tournament. `at` is the table whose match they are being shown, if any."""
    state, tournament, offer = room.state, room.state.tournament, partial(Action, for_phones=True)
    assert tournament
    others = [fixture.at for fixture in state.under_way if fixture.at != at]
    if at and person.id not in state.places:
        yield offer("b", "back", words.BACK_TO_THE_DRAW, partial(room.follow, person.tag, 0), guarded=False)
    if at and others and person.id not in state.places:
        other = next((other for other in others if other > at), others[0])
        label, follow = words.WATCH_TABLE.format(at=other), partial(room.follow, person.tag, other)
        yield offer(">", "next table", label, follow, guarded=False)
    if tournament.over:
        return
    if person not in read.entered(state):
        yield offer("u", "enter", words.ENTER, partial(room.queue, person.id))
    elif not at and (not tournament.rounds or (tournament.style == "mixer" and person.id in state.queue)):
        yield offer("w", "withdraw", words.WITHDRAW, partial(room.watch, person.id))


def tables_to_watch(state: RoomState, person: Person | None) -> list[int]:
    return [fixture.at for fixture in state.under_way] if person and person.id not in state.places else []


def questions_for_the_host(room: Room) -> Iterator[Alert]:
    """The first table that only the host can set going. The menus have every other answer."""
    state, tournament = room.state, room.state.tournament
    assert tournament
    for at, tie in enumerate(tournament.ties, start=1):
        table, absent = state.table(at), read.no_shows(state, at)
        teams = [words.team_of(tournament, tie, each) for each in (0, 1)]
        if table.match and table.match.abandoned:
            answers = [_order(room, "!", "replay", words.REPLAY, partial(orders.replay, at=at))]
            for winner, key in enumerate("[]"):
                award = partial(orders.award, at=at, winner=winner)
                label = words.AWARD.format(names=teams[winner])
                answers.append(_order(room, key, f"award-{'ab'[winner]}", label, award))
            yield Alert(words.NOT_PLAYED.format(at=at), tuple(answers))
            return
        if absent and (table.open_seats or room.is_overdue(table)):
            bots = partial(orders.seat_bots, at=at)
            answers = [_order(room, "!", "substitute", words.SEAT_A_BOT.format(at=at), bots)]
            for winner in {0, 1} - set(map(team, absent)):
                label, give = (
                    words.WALKOVER.format(names=teams[winner]),
                    partial(orders.walkover, at=at, winner=winner),
                )
                answers.append(_order(room, "]", "walkover", label, give))
            yield Alert(words.YOU_DECIDE.format(at=at, names=words.no_shows(state, at)), tuple(answers))
            return


def _order(room: Room, key: str, word: str, label: str, change: partial[RoomState]) -> Action:
    return Action(key, word, label, partial(room.order, change))


def _suitors(state: RoomState, person: Person | None) -> list[Person]:
    """Those who have named this person as their partner, and wait for an answer."""
    if not person or not may_choose_a_partner(state, person):
        return []
    if any(person in pair for pair in read.chosen_pairs(state)):
        return []
    key = name_key(person.name)
    return [
        other for other in read.entered(state) if other != person and name_key(other.partner or "") == key
    ]


def _entry(state: RoomState, tournament: Tournament, person: Person) -> str:
    if tournament.style == "mixer":
        return words.YOU_ARE_IN
    for pair in read.chosen_pairs(state):
        if person in pair:
            return words.YOUR_PARTNER.format(name=pair[pair[0] == person].name)
    return words.PARTNER_ASKED.format(name=person.partner) if person.partner else words.PARTNER_DRAWN


def _without_a_seat(tournament: Tournament, person: Person) -> str:
    number, is_knockout = read.number_of(tournament, person.name), tournament.style == "knockout"
    if number in tournament.rounds[-1].byes:
        return words.BYE_THROUGH if is_knockout else words.BYE
    for tie in tournament.ties:
        if number is not None and number in tie.players:
            seat = tie.players.index(number)
            if not tie.over or (seat in tie.missed and not is_knockout):
                return words.YOU_MISSED
            return (
                words.YOU_WON
                if tie.winner == team(seat)
                else words.YOU_ARE_OUT
                if is_knockout
                else words.YOU_LOST
            )
    if tournament.style == "mixer":
        return words.YOU_ARE_LATE
    return words.YOU_ARE_SPARE if number is None else words.YOU_ARE_OUT
