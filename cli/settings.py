"""The name and last choices, kept in a small file that people may edit."""

import getpass
from pathlib import Path
from typing import Any

import msgspec

from cli.failure import Failure
from cli.toml_edit import put
from cli.toml_file import TomlFile, spelling
from cli.words import files as words
from p2p.device.home import Home
from p2p.engine import Rules, UnknownRule, choose_rules
from p2p.i18n import with_commas
from p2p.text import MAX_NAME, clean, clean_name

VERSION = 2  # 1 had neither play_forced nor finish_decided, and is read as if both were off
MAX_BYTES = 16_384
PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}  # how long each pause lasts
BOTS = ("random", "easy", "normal", "strong")
_CHOICES = {"bots": BOTS, "pace": tuple(PACES)}


class Settings(msgspec.Struct):
    """A person's saved preferences."""

    name: str = ""
    rules: str = "sundial"  # a preset's name also says which game it is
    bots: str = "normal"
    pace: str = "normal"
    bell: bool = True
    coach: bool = True
    four_colours: bool = False
    suit_letters: bool = False
    play_forced: bool = False
    finish_decided: bool = False

    @property
    def chosen_rules(self) -> Rules:
        return choose_rules(self.rules)

    def keep(self, setting: str, value: object) -> str:
        """Change a setting and save it. Returns what to tell the player if it could not be saved."""
        setattr(self, setting, value)
        try:
            with _FILE.editing(settings_path()) as (_, document):
                is_new = len(document) == 1  # it then lists every setting, to show what can be edited
                for key in self.__struct_fields__ if is_new else [setting]:
                    put(document, spelling(document, key), getattr(self, key))
        except Failure as failure:
            return words.NOT_KEPT.format(why=str(failure))
        return ""


def settings_path() -> Path:
    return Home().path / "settings.toml"


def load_settings() -> Settings:
    """The saved settings, or the defaults on a first run."""
    return _FILE.load(settings_path())


def _interpret(values: dict[str, Any]) -> Settings:
    """The settings that the file's keys hold. Raises `ValueError` at a mistake."""
    settings, types = Settings(), {field.name: field.type for field in msgspec.structs.fields(Settings)}
    for key, value in values.items():
        if key not in types:
            raise ValueError(words.NO_SETTING.format(key=key[:40], settings=with_commas(types)))
        if isinstance(value, str):
            value = clean(value, MAX_NAME) if key == "name" else value.strip().lower()
        if key in _CHOICES and value not in _CHOICES[key]:
            raise ValueError(words.NOT_ONE_OF.format(key=key, choices=with_commas(_CHOICES[key])))
        try:
            setattr(settings, key, msgspec.convert(value, types[key]))
        except msgspec.ValidationError:
            complaint = words.NOT_TEXT if types[key] is str else words.NOT_A_SWITCH
            raise ValueError(complaint.format(key=key)) from None
    try:
        settings.rules = settings.chosen_rules.preset.name
    except UnknownRule as error:
        raise ValueError(f"rules: {error}") from None
    return settings


_FILE = TomlFile(VERSION, MAX_BYTES, _interpret)
read_settings = _FILE.read


def remembered_name() -> str:
    """The name last used here, or else the login name."""
    try:
        return load_settings().name or clean_name(getpass.getuser().capitalize())
    except (KeyError, OSError, ImportError):  # an account with no name, as in some containers
        return clean_name("")
