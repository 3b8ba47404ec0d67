"""A table's own rules, kept under a name in a small file that people may edit, and chosen like a preset."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cli.failure import Failure
from cli.toml_edit import add_table, put, remove_table
from cli.toml_file import TomlFile, by_key, spelling
from cli.words import files as words
from p2p.device.home import Home
from p2p.engine import Rules, UnknownRule, choose_rules
from p2p.engine.registry import fold, is_built_in
from p2p.i18n import joined, with_commas
from p2p.text import MAX_NAME, clean

VERSION = 1
MAX_BYTES = 65_536
MAX_SAVED = 100


@dataclass
class SavedRules:
    """The contents of the file of saved rules."""

    by_name: dict[str, Rules] = field(default_factory=dict)
    chosen: str | None = None  # the one that the front door opens with, in place of the last preset

    def spelling_of(self, typed: str) -> str | None:
        """The name under which rules are saved, if `typed` is some spelling of it."""
        return next((name for name in self.by_name if fold(name) == fold(typed)), None)


def find_rules(game: str | None, preset: str | None, switches: Mapping[str, object] | None) -> Rules:
    """`choose_rules`, where a saved name may stand for a preset. The file is read only for such a name."""
    typed = preset or game
    if not typed or is_built_in(typed):
        return choose_rules(game, preset, switches)
    saved = load_saved_rules()
    if name := saved.spelling_of(typed):
        own = saved.by_name[name]
        return choose_rules(game if preset else None, own.preset.name, {**own.overrides, **(switches or {})})
    try:
        return choose_rules(game, preset, switches)
    except UnknownRule as error:
        raise UnknownRule(joined(str(error), _offer(saved)) if saved.by_name else str(error)) from None


def as_arguments(rules: Rules) -> list[str]:
    """The words that choose these rules on any device's command line."""
    return [rules.preset.name, *(f"--rule={name}={value}".lower() for name, value in rules.overrides.items())]


def save_rules(typed: str, rules: Rules) -> str:
    """Save rules under a name, in place of any that had it. Returns the name, made clean.

    Raises `Failure`.
    """
    name = clean(typed, MAX_NAME + 1)
    if not fold(name) or len(name) > MAX_NAME:
        raise Failure(words.BAD_NAME.format(most=MAX_NAME))
    if is_built_in(name):
        raise Failure(words.BUILT_IN.format(name=name))
    with _FILE.editing(saved_rules_path()) as (saved, document):
        name = saved.spelling_of(name) or name
        if len({*saved.by_name, name}) > MAX_SAVED:
            raise Failure(words.NO_MORE_ROOM.format(most=MAX_SAVED))
        values = {"preset": rules.preset.name, **rules.overrides}
        parent = spelling(document, "saved")
        if name not in saved.by_name:
            add_table(document, parent, name, values)
        elif saved.by_name[name] != rules:
            tables = document.get(parent, {})
            table = tables[_as_written(tables, name)]
            written = {fold(key): key for key in table}
            kept = {written.get(fold(key), key): value for key, value in values.items()}
            for key, value in kept.items():
                put(table, key, value)
            for key in [key for key in table if key not in kept]:
                del table[key]
    return name


def forget_rules(typed: str) -> str:
    """Remove saved rules. Returns their name as it was saved. Raises `Failure`."""
    with _FILE.editing(saved_rules_path()) as (saved, document):
        if (name := saved.spelling_of(typed)) is None:
            raise Failure(joined(words.NOT_SAVED.format(name=typed[:40]), _offer(saved)))
        parent = spelling(document, "saved")
        remove_table(document, parent, _as_written(document.get(parent, {}), name))
        if saved.chosen == name:
            del document[spelling(document, "chosen")]
    return name


def remember_choice(name: str | None) -> None:
    """Set the saved rules that the front door opens with. Raises `Failure`."""
    with _FILE.editing(saved_rules_path()) as (saved, document):
        if name not in saved.by_name:
            document.pop(spelling(document, "chosen"), None)
        elif name != saved.chosen:
            document[spelling(document, "chosen")] = name


def saved_rules_path() -> Path:
    return Home().path / "rules.toml"


def load_saved_rules() -> SavedRules:
    return _FILE.load(saved_rules_path())


def _interpret(fields: dict[str, Any]) -> SavedRules:
    """The saved rules that the file's keys hold. Raises `ValueError` at a mistake."""
    chosen, tables = fields.pop("chosen", ""), fields.pop("saved", {})
    if fields or not isinstance(chosen, str) or not isinstance(tables, dict):
        raise ValueError(words.NOT_SAVED_RULES)
    if len(tables) > MAX_SAVED:
        raise ValueError(words.TOO_MANY_SAVED.format(most=MAX_SAVED))
    saved = SavedRules()
    for written, table in tables.items():
        name = clean(written, MAX_NAME)
        if not fold(name) or saved.spelling_of(name):
            raise ValueError(words.NAMESAKE.format(name=name))
        try:
            saved.by_name[name] = _rules(table)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    saved.chosen = saved.spelling_of(chosen)
    return saved


def _rules(table: object) -> Rules:
    """The rules that one table of the file holds: a preset, and switches over it."""
    switches = by_key(table) if isinstance(table, dict) else {}
    if not isinstance(preset := switches.pop("preset", None), str) or not preset:
        raise ValueError(words.NO_PRESET)
    return choose_rules(preset, None, switches)


_FILE = TomlFile(VERSION, MAX_BYTES, _interpret)
read_saved_rules = _FILE.read


def _as_written(tables: Mapping[str, object], name: str) -> str:
    """The file's key for a name, before it was made clean."""
    return next(written for written in tables if clean(written, MAX_NAME) == name)


def _offer(saved: SavedRules) -> str:
    """The sentence that lists what is saved, for someone who named something else."""
    return (
        words.YOU_HAVE_SAVED.format(names=with_commas(saved.by_name)) if saved.by_name else words.NONE_SAVED
    )
