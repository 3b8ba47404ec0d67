"""A tournament in the lobby: its rows, and the menus behind them for setting up, choosing and deciding."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from cli.menus.arranging import Arranging
from cli.menus.menu import Button, Choice, Menu, MenuPicture, Row, Text, named
from cli.session import tournament_picture as seen
from cli.session.room_picture import terms_of
from cli.settings import BOTS
from cli.words import menus
from cli.words import tournament as words
from p2p.room import orders as room_orders
from p2p.room import tournament as read
from p2p.room import tournament_orders as orders
from p2p.room import tournament_rounds as rounds
from p2p.room.room import Room
from p2p.room.state import MAX_ROUNDS, Person, Place, RoomState, Style, Tournament

LEADERS = 3  # lines of the standings that stay in view

RoomChange = Callable[[RoomState], RoomState]


@dataclass(frozen=True)
class TournamentMenus:
    """A tournament's part of the lobby. Each method gives some of the lobby, or the picture of one menu."""

    lobby: Menu[Any]
    room: Room

    def board(self) -> list[str]:
        """The lines to keep in view: the entries, this round's tables, or the final standings."""
        state, tournament = self.room.state, self._tournament
        if not tournament.rounds:
            return words.entries(state)
        standings = words.standings(tournament)
        if tournament.over:
            return [*words.decisions(tournament), *standings]
        tables = words.round_lines(state, len(tournament.rounds))
        is_ranked = tournament.style != "knockout" and tournament.rounds[0].over
        return [*seen.recent_decisions(tournament), *tables, *standings[: LEADERS * is_ranked]]

    def rows(self, person: Person | None) -> Iterator[Row]:
        """The tournament's rows in the lobby, for this person."""
        state, tournament = self.room.state, self._tournament
        if self.room.hosting and not tournament.rounds and rounds.can_draw(state):
            yield Button(words.MAKE_THE_DRAW, self._draw)
        if person and seen.may_choose_a_partner(state, person):
            yield Button(words.PARTNER, partial(self.lobby.show, partial(self._partners, person.tag)))
        yield Text(words.STANDINGS if tournament.rounds else words.ENTRIES, words.in_full(state))
        if person and seen.tables_to_watch(state, person):
            yield Button(words.WATCH, partial(self.lobby.show, partial(self._tables_to_watch, person)))
        if self.room.hosting:
            yield from self._hosts_rows()

    def set_up_row(self, caption: menus.Caption = words.SET_UP) -> Row:
        return Button(caption, partial(self.lobby.show, self._set_up))

    @property
    def _tournament(self) -> Tournament:
        assert self.room.state.tournament
        return self.room.state.tournament

    def _hosts_rows(self) -> Iterator[Row]:
        state, tournament, order = self.room.state, self._tournament, self.room.order
        if not tournament.rounds:
            yield self.set_up_row(words.SET_UP_AGAIN)
            return
        if any(not (table.open_seats or table.match or table.call) for table in state.tables):
            yield Button(words.START_NOW, partial(order, orders.start_now))
        if rounds.can_draw(state):
            yield Button(words.DRAW_NEXT, self._draw)
            if not tournament.held:
                yield Button(words.TAKE_A_BREAK, partial(order, orders.hold))
        if (
            not tournament.over
            and tournament.rounds[-1].over
            and (tournament.held or not rounds.can_draw(state))
        ):
            yield Button(words.END_NOW, partial(self.lobby.show, self._ask_to_end))
        yield Button(words.DECIDE, self._open_decisions)
        if tournament.over:
            yield self.set_up_row(words.WHAT_NEXT)

    def _draw(self) -> None:
        self.room.order(partial(rounds.draw_round, seed=os.urandom(16)))

    def _ask_to_end(self) -> MenuPicture:
        end = self._button(words.END_NOW, partial(self.room.order, orders.finish))
        return MenuPicture(words.END_IT, (), [Button(words.PLAY_ON, self.lobby.current.back), end])

    def _set_up(self) -> MenuPicture:
        """The menu that chooses the evening's format and a tournament's terms.

        A tournament that is over stays on show until another format is chosen.
        """
        state, arranging = self.room.state, Arranging(self.lobby, self.room)
        planned = state.tournament if state.tournament and not state.tournament.rounds else None
        formats: dict[Style | None, str] = {None: words.SOCIAL}
        formats.update(words.STYLES.items())
        rows: list[Row] = [Choice(words.FORMAT, formats, planned and planned.style, self._choose_format)]
        if planned and planned.style == "mixer":
            lengths = {n: str(n or words.USUAL) for n in (None, *range(1, MAX_ROUNDS + 1))}
            rows.append(Choice(words.ROUNDS, lengths, planned.length, partial(self._plan, "length")))
        if planned:
            best_of = named(sorted({*menus.LENGTHS, state.format.best_of}))
            rows += [
                Choice(words.MATCHES, best_of, state.format.best_of, self._set_best_of),
                Choice(
                    words.BOTS, named([*BOTS, planned.level]), planned.level, partial(self._plan, "level")
                ),
                Button(menus.NEW_RULES, arranging.open_house_rules),
            ]
        intro = [
            words.about(planned, state.format.best_of) if planned else words.ABOUT_SOCIAL,
            menus.TERMS.format(terms=terms_of(state)),
        ]
        return MenuPicture(words.SET_UP.label, intro, [*rows, "", Button(menus.DONE, self._end_setting_up)])

    def _end_setting_up(self) -> None:
        """Go back, and put away a tournament that is over."""
        if self.room.state.tournament and self.room.state.tournament.over:
            self._choose_format(None)
        self.lobby.current.back()

    def _choose_format(self, style: Style | None) -> None:
        """Plan a tournament of this style, or for None a social evening."""
        before = self.room.state.tournament
        if self.room.state.under_way:
            self.lobby.current.notice = words.FINISH_FIRST
        size, level = (
            (before.size, before.level) if before and not before.rounds else (None, self.lobby.settings.bots)
        )
        self.room.order(partial(orders.set_up, tournament=style and Tournament(style, size, level=level)))

    def _plan(self, field: str, value: object) -> None:
        """Change one term of a tournament that has not been drawn yet."""
        if (planned := self.room.state.tournament) and not planned.rounds:
            self.room.order(partial(orders.set_up, tournament=planned.but(**{field: value})))

    def _set_best_of(self, best_of: int) -> None:
        self.room.order(partial(room_orders.set_format, format=self.room.state.format.but(best_of=best_of)))

    def _partners(self, tag: int) -> MenuPicture:
        """The menu in which the person with this tag names a partner."""
        state, person = self.room.state, self.room.person(tag)
        others = (
            seen.partners_on_offer(state, person)
            if person and seen.may_choose_a_partner(state, person)
            else []
        )
        choose = partial(self.room.name_partner, tag)
        rows = [self._button(other.name, partial(choose, other.name)) for other in others]
        return MenuPicture(
            words.CHOOSE_A_PARTNER, (), [*rows, self._button(words.BY_THE_DRAW, partial(choose, None))]
        )

    def _tables_to_watch(self, person: Person) -> MenuPicture:
        rows = [
            self._button(self._caption(at), partial(self.room.follow, person.tag, at))
            for at in seen.tables_to_watch(self.room.state, person)
        ]
        return MenuPicture(words.WATCH.label, (), [*rows, self.lobby.done_row()])

    def _open_decisions(self) -> None:
        """Open the list of tables that the host may rule on.

        Between rounds this calls a break, since a round that is drawn closes the last to any decision.
        """
        if rounds.can_draw(self.room.state):
            self.room.order(orders.hold)
        self.lobby.show(self._tables_to_decide)

    def _tables_to_decide(self) -> MenuPicture:
        state, menu, round = self.room.state, self.lobby.current, len(self._tournament.rounds)
        open_to_it = [
            t.at for t in state.tables if read.no_shows(state, t.at) or orders.can_rule_on(state, t.at)
        ]
        rows = [
            Button(self._caption(at), partial(menu.show, partial(self._decide, menu, round, at)))
            for at in open_to_it
        ]
        intro = [words.WHICH_TABLE if rows else words.NOTHING_TO_DECIDE]
        return MenuPicture(words.DECIDE.label, intro, [*rows, self.lobby.done_row()])

    def _decide(self, opener: Menu[Any], round: int, at: int) -> MenuPicture:
        """The menu of rulings on one table. It is empty once another round has been drawn."""

        def order(change: RoomChange) -> None:
            self.room.order(change)
            opener.back()

        if round != len(self._tournament.rounds):
            return MenuPicture(words.DECIDE.label, [words.NOTHING_TO_DECIDE], [self.lobby.done_row()])
        rows = [Button(caption, partial(order, change)) for caption, change in self._decisions(at)]
        intro = [words.round_lines(self.room.state, round)[at - 1], words.EVERY_SCREEN]
        return MenuPicture(words.DECIDE.label, intro, [Button(words.WAIT, opener.back), *rows])

    def _decisions(self, at: int) -> Iterator[tuple[menus.Caption, RoomChange]]:
        """The rulings that are open at a table: a walkover, a replay, an award or a substitute."""
        state, tournament = self.room.state, self._tournament
        teams = list(enumerate(words.team_of(tournament, tournament.ties[at - 1], team) for team in (0, 1)))
        absent = [Place(at, seat) for seat in read.no_shows(state, at)]
        for winner, names in teams if absent else ():
            yield words.GIVE_WALKOVER.format(names=names), partial(orders.walkover, at=at, winner=winner)
        if orders.can_rule_on(state, at):
            yield words.HAVE_REPLAYED, partial(orders.replay, at=at)
            for winner, names in teams:
                yield words.AWARD_TO.format(names=names), partial(orders.award, at=at, winner=winner)
        for place in absent:
            name, seat = words.name_at(state, place), partial(orders.substitute, place=place)
            yield words.SUBSTITUTE_BOT.format(absent=name), seat
            for person in orders.substitutes(state):
                yield words.SUBSTITUTE.format(name=person.name, absent=name), partial(seat, who=person.id)

    def _caption(self, at: int) -> menus.Caption:
        tournament = self._tournament
        one, other = (words.team_of(tournament, tournament.ties[at - 1], team) for team in (0, 1))
        return words.A_TABLE.format(at=at, one=one, other=other)

    def _button(self, caption: menus.Caption | str, act: Callable[[], object]) -> Button:
        """A row that acts and then goes back."""

        def act_and_go_back() -> None:
            act()
            self.lobby.current.back()

        return Button(caption, act_and_go_back)
