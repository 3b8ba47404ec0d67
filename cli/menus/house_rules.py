"""Choosing the rules: a game, a preset or saved rules, and every switch."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from cli.games import describe
from cli.menus.menu import Button, Choice, Menu, MenuPicture, Row, T, Text, TextField, named
from cli.saved_rules import SavedRules, forget_rules, load_saved_rules, save_rules
from cli.settings import Settings
from cli.words import menus as words
from cli.words.phrases import titled, with_switches
from p2p.engine import GAMES, Rules
from p2p.engine.rules import Value
from p2p.text import MAX_NAME


class ChoosingRules(Menu[T]):
    """A menu that has come to some `rules`, with the rows that change them."""

    def __init__(self, settings: Settings, rules: Rules) -> None:
        super().__init__(settings)
        self.rules, self.saved = rules, SavedRules()
        with self.trying():
            self.saved = load_saved_rules()
        same = (name for name, saved in self.saved.by_name.items() if saved == rules and rules.overrides)
        self.saved_as = next(same, None)

    def choose(self, rules: Rules, saved_as: str | None = None) -> None:
        """Take these rules. `saved_as` is their name, if they were saved under one."""
        self.rules, self.saved_as = rules, saved_as

    def game_row(self) -> Row:
        """The row that names the game, and opens the list of them all."""
        rules = self.rules
        is_own = self.saved_as or rules.overrides
        caption = words.GAME.format(
            about=with_switches(rules, titled(rules)) if is_own else words.OTHER_GAMES
        )
        name = self.saved_as or titled(rules) + "*" * bool(rules.overrides)
        return Button(caption, lambda: self.current.show(self._games), name)

    def _games(self) -> MenuPicture:
        """The list of every preset of every game, and then the rules saved here."""
        presets = (Rules(game, preset) for game in GAMES for preset in game.presets)
        rows = [
            Button(words.Caption(titled(each), each.preset.about), partial(self._pick, each))
            for each in presets
        ]
        rows += [
            Button(words.Caption(name, with_switches(own, titled(own))), partial(self._pick, own, name))
            for name, own in self.saved.by_name.items()
        ]
        return MenuPicture(words.WHICH_GAME, (), rows)

    def _pick(self, rules: Rules, saved_as: str | None = None) -> None:
        self.current.back()
        self.choose(rules, saved_as)

    def house_rules(self) -> MenuPicture:
        """The menu of every switch, with rows to save or forget the rules."""
        rows = [self.game_row(), "", *self._switch_rows(), ""]
        rows.append(TextField(words.SAVE_AS, self.saved_as or "", self._save, MAX_NAME))
        if self.saved_as:
            rows.append(Button(words.FORGET, partial(self._forget, self.saved_as)))
        rows += [Text(words.READ, describe(self.rules)), self.done_row()]
        return MenuPicture(words.HOUSE_RULES.label, [words.ABOUT_HOUSE_RULES], rows)

    @contextmanager
    def changing_the_file(self) -> Iterator[None]:
        """Change the saved rules inside this. They are then read again, and a refusal is the notice."""
        with self.trying():
            yield
            self.saved = load_saved_rules()

    def _switch_rows(self) -> Iterator[Row]:
        for switch in self.rules.game.switches:
            if (value := self.rules.get(switch.name)) is not None:
                options = words.ON_OFF if isinstance(value, bool) else named(switch.choices)
                caption = words.Caption(switch.name, switch.about)
                yield Choice(caption, options, value, partial(self._set, switch.name))

    def _set(self, switch: str, value: Value) -> None:
        """Change one switch, and keep as overrides only those that differ from the preset."""
        game, preset = self.rules.game, self.rules.preset
        wanted = Rules(game, preset, {**self.rules.overrides, switch: value}).switches
        overrides = {name: each for name, each in wanted.items() if each != preset.defaults[name]}
        self.choose(Rules(game, preset, overrides))

    def _save(self, typed: str) -> None:
        with self.changing_the_file():
            self.choose(self.rules, save_rules(typed, self.rules))

    def _forget(self, name: str) -> None:
        """Forget saved rules. They stay in force, so a slip is undone by saving them again."""
        with self.changing_the_file():
            forget_rules(name)
            self.choose(self.rules)


class HouseRules(ChoosingRules[None]):
    """The menu of an open table's rules. `on_done` is told them on the way out, if they have changed."""

    def __init__(self, settings: Settings, rules: Rules, on_done: Callable[[Rules], object]) -> None:
        super().__init__(settings, rules)
        self._before, self._on_done = rules, on_done

    def picture(self) -> MenuPicture:
        return self.house_rules()

    def back(self) -> None:
        super().back()
        if self.rules != self._before:
            self._on_done(self.rules)
