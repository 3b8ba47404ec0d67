"""The name and last choices, kept in a small file that people may edit."""

import getpass
from pathlib import Path
from typing import Annotated

import msgspec

from cli import toml_file
from p2p.device import disk
from p2p.device.home import Home
from p2p.engine import Rules, UnknownRule, choose_rules
from p2p.text import MAX_NAME, clean, clean_name

VERSION = 2  # 1 had neither play_forced nor finish_decided, and is read as if both were off
MAX_BYTES = 16_384
PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}  # how long each pause lasts
BOTS = ("random", "easy", "normal", "strong")

# A type's description is what a file that gets it wrong is told.
_Text = Annotated[str, msgspec.Meta(description="text in quotes")]
_Switch = Annotated[bool, msgspec.Meta(description="true or false")]
_Bots = Annotated[str, msgspec.Meta(pattern=f"^({'|'.join(BOTS)})$", description=f"one of {', '.join(BOTS)}")]
_Pace = Annotated[
    str, msgspec.Meta(pattern=f"^({'|'.join(PACES)})$", description=f"one of {', '.join(PACES)}")
]


class Settings(msgspec.Struct):
    name: _Text = ""
    rules: _Text = "sundial"  # a preset's name also says which game it is
    bots: _Bots = "normal"
    pace: _Pace = "normal"
    bell: _Switch = True
    coach: _Switch = True
    four_colours: _Switch = False
    suit_letters: _Switch = False
    play_forced: _Switch = False
    finish_decided: _Switch = False

    @property
    def chosen_rules(self) -> Rules:
        return choose_rules(self.rules)

    def keep(self, setting: str, value: object) -> str:
        """Change a setting and save it. Returns what to tell the player if it could not be saved."""
        setattr(self, setting, value)
        try:
            self._save()
        except disk.CannotStore as error:
            return f"That holds for now, but {settings_path()} cannot be written: {error.cause.strerror}."
        return ""

    def _save(self) -> None:
        values = {"version": VERSION, **msgspec.structs.asdict(self)}
        lines = (f"{key} = {toml_file.as_toml(value)}\n" for key, value in values.items())
        path = settings_path()
        disk.make_folder(path.parent)
        disk.replace(path, "".join(lines).encode())


def settings_path() -> Path:
    return Home().path / "settings.toml"


def load_settings() -> Settings:
    """The saved settings, or the defaults on a first run."""
    return toml_file.load(settings_path(), MAX_BYTES, read_settings)


def read_settings(content: bytes) -> Settings:
    """Raises `ValueError`, saying what is wrong."""
    values = toml_file.parse(content, MAX_BYTES, VERSION)
    settings, types = Settings(), {field.name: field.type for field in msgspec.structs.fields(Settings)}
    for key, value in values.items():
        if key not in types:
            raise ValueError(f"There is no setting {key[:40]!r}. The settings are {', '.join(types)}")
        if isinstance(value, str):
            value = clean(value, MAX_NAME) if key == "name" else value.strip().lower()
        try:
            setattr(settings, key, msgspec.convert(value, types[key]))
        except msgspec.ValidationError:
            raise ValueError(f"{key} must be {types[key].__metadata__[0].description}") from None
    try:
        settings.rules = settings.chosen_rules.preset.name
    except UnknownRule as error:
        raise ValueError(f"rules: {error}") from None
    return settings


def remembered_name() -> str:
    """The name last used here, or else the login name."""
    try:
        return load_settings().name or clean_name(getpass.getuser().capitalize())
    except (KeyError, OSError, ImportError):  # an account with no name, as in some containers
        return clean_name("")
