"""Choosing the rules: a game, a preset or saved rules, and every switch."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from cli.failure import Failure
from cli.games import describe
from cli.menus.menu import Button, Choice, Entry, Menu, Row, Text, named, switch
from cli.saved_rules import SavedRules, forget_rules, load_saved_rules, remember_choice, save_rules
from cli.settings import Settings
from cli.words.phrases import with_switches
from p2p.engine import GAMES, Rules, Switch
from p2p.engine.rules import Value, as_typed
from p2p.text import MAX_NAME


class RulesPicker:
    """The rules that a menu has come to. `complain` is told why something could not be read or kept."""

    def __init__(self, rules: Rules, complain: Callable[[str], object]) -> None:
        self.rules, self._saved, self._complain = rules, SavedRules(), complain
        self._reload()
        same = (name for name, saved in self._saved.by_name.items() if saved == rules and rules.overrides)
        self.name = next(same, None)  # under which exactly these rules are saved

    def rows(self) -> list[Row]:
        rules, game = self.rules, self.rules.game
        games = {each.name: each.title for each in GAMES}
        offered: dict[str, tuple[Rules, str | None]] = {p.name: (Rules(game, p), None) for p in game.presets}
        offered |= {name: (own, name) for name, own in self._saved.by_name.items() if own.game is game}
        label = self.name or rules.preset.name + ("*" if rules.overrides else "")
        offered.setdefault(label, (rules, None))
        about = with_switches(rules) if self.name or rules.overrides else rules.preset.about
        return [
            Choice("Game", games, game.name, self._choose_game),
            Choice("Rules", named(list(offered)), label, lambda label: self.choose(*offered[label]), about),
        ]

    def choose(self, rules: Rules, name: str | None = None) -> None:
        self.rules, self.name = rules, name

    def set_switch(self, switch: str, value: Value) -> None:
        game, preset, wanted = self.rules.game, self.rules.preset, {**self.rules.overrides, switch: value}
        self.choose(
            Rules(game, preset, {name: v for name, v in wanted.items() if v != preset.defaults[name]})
        )

    def save(self, typed: str) -> None:
        self._attempt(lambda: self.choose(self.rules, save_rules(typed, self.rules)))

    def forget(self) -> None:
        """The rules stay in force, so a slip is undone by saving them again."""
        if self.name and self._attempt(partial(forget_rules, self.name)):
            self.choose(self.rules)

    def _choose_game(self, name: str) -> None:
        game = next(game for game in GAMES if game.name == name)
        self.choose(Rules(game, game.presets[0]))

    def _attempt(self, change: Callable[[], object]) -> bool:
        try:
            change()
        except Failure as failure:
            self._complain(str(failure))
            return False
        self._reload()
        return True

    def _reload(self) -> None:
        try:
            self._saved = load_saved_rules()
        except Failure as failure:
            self._complain(str(failure))


class RememberedRules(RulesPicker):
    """It opens where it was left: at a preset, or at saved rules."""

    def __init__(self, settings: Settings, complain: Callable[[str], object]) -> None:
        super().__init__(settings.chosen_rules, complain)
        self._settings = settings
        if name := self._saved.chosen:
            super().choose(self._saved.by_name[name], name)

    def choose(self, rules: Rules, name: str | None = None) -> None:
        super().choose(rules, name)
        if problem := self._settings.keep("rules", rules.preset.name):
            self._complain(problem)
        elif name != self._saved.chosen:
            self._attempt(partial(remember_choice, name))


class SwitchesMenu(Menu[None]):
    def __init__(self, settings: Settings, picker: RulesPicker) -> None:
        super().__init__(settings)
        self._picker = picker

    def title(self) -> str:
        return "House rules"

    def intro(self) -> list[str]:
        return ["Start from a preset, and change any rule. A * marks rules that are not saved."]

    def rows(self) -> list[Row]:
        picker = self._picker
        rows = [*picker.rows(), "", *self._switches(), ""]
        rows.append(Entry("Save as", picker.name or "", picker.save, MAX_NAME, "a name, to choose them by"))
        if picker.name:
            rows.append(Button("Forget", picker.forget, "take this name off the list"))
        return [*rows, Text("Read", describe(picker.rules), "these rules in full"), Button("Done", self.back)]

    def _switches(self) -> Iterator[Choice[Any]]:
        rules = self._picker.rules
        for each in rules.game.switches:
            if (value := rules.get(each.name)) is not None:
                yield self._row(each, value)

    def _row(self, each: Switch, value: Value) -> Choice[Any]:
        change = partial(self._picker.set_switch, each.name)
        if isinstance(value, bool):
            return switch(each.name, value, change, each.about)
        return Choice(
            each.name, {choice: as_typed(choice) for choice in each.choices}, value, change, each.about
        )


class HouseRules(SwitchesMenu):
    """For a table that is already open. `on_done` is told the rules on the way out, if they have changed."""

    def __init__(self, settings: Settings, rules: Rules, on_done: Callable[[Rules], object]) -> None:
        super().__init__(settings, RulesPicker(rules, self.complain))
        self._before, self._on_done = rules, on_done

    def back(self) -> None:
        super().back()
        if self._picker.rules != self._before:
            self._on_done(self._picker.rules)
