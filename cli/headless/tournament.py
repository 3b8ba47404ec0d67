"""What a script is told of a tournament: each round's draw, the host's decisions, and the champions."""

from collections.abc import Callable

from cli.words import tournament as words
from p2p.room import tournament as read
from p2p.room.room import Room
from p2p.room.state import Tournament


class TournamentReporter:
    """A watcher of a tournament, which tells a script what has changed.

    It tells each thing once, in order. A latecomer, or a resumed device, starts at the latest round.
    """

    def __init__(self, room: Room, tell: Callable[..., None]) -> None:
        self._room, self._tell, tournament = room, tell, room.state.tournament
        self._seed = tournament.seed if tournament else None
        self._rounds = max(0, len(tournament.rounds) - 1) if tournament else 0  # that have been told
        self._decisions = set(words.each_decision(tournament)) if tournament else set()
        self._winners: list[str] = []
        room.subscribe(self.look)  # which is once the room is stored, so no crash takes a draw back
        room.matches.listeners.append(lambda match: self.look())  # so that `round` comes before `started`
        self.look()

    def look(self, for_the_last_time: bool = False) -> None:
        """Tell whatever is new. The champions wait for this device's last `match-over`.

        The room can count a match before one of its own players has the last entry.
        """
        if not (tournament := self._room.state.tournament):
            return
        if tournament.seed != self._seed:
            self._seed, self._rounds, self._decisions = tournament.seed, 0, set()
        self._tell_decisions(tournament)
        for number in range(self._rounds + 1, len(tournament.rounds) + 1):
            self._tell_round(tournament, number)
        self._rounds = len(tournament.rounds)
        agenda = self._room.member.agenda
        if for_the_last_time or not (agenda.is_behind or agenda.playing):
            self._tell_winners(tournament)

    def _tell_round(self, tournament: Tournament, number: int) -> None:
        round = tournament.rounds[number - 1]
        lines = [
            words.round_name(tournament, number),
            *words.round_lines(self._room.state, number, live=False),
        ]
        tables = [list(read.names(tournament, tie.players)) for tie in round.ties]
        byes = list(read.names(tournament, round.byes))
        self._tell("\n".join(lines), "round", round=number, tables=tables, byes=byes)

    def _tell_decisions(self, tournament: Tournament) -> None:
        for decision in words.each_decision(tournament):
            if decision not in self._decisions:
                self._decisions.add(decision)
                self._tell(decision[1])

    def _tell_winners(self, tournament: Tournament) -> None:
        before, self._winners = self._winners, words.winners(tournament)
        if self._winners and self._winners != before:
            names = [name for line in read.champions(tournament) for name in line.names]
            self._tell("\n".join([*words.standings(tournament), *self._winners]), "champion", names=names)
