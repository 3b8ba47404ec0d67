"""The games on offer, and their names as people type them."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from unicodedata import normalize

from p2p.engine.all_fours import ALL_FOURS
from p2p.engine.court_piece import COURT_PIECE
from p2p.engine.rules import EDITION, Game, Preset, Rules, Value, as_typed
from p2p.i18n import _, joined, listed, with_commas

GAMES: list[Game] = [COURT_PIECE, ALL_FOURS]

_YES_AND_NO = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_PERSIAN_KAF = str.maketrans("ك", "ک")  # an Arabic keyboard has only the first


class UnknownRule(ValueError):
    """No such game, preset, switch or value. The message offers the nearest valid choice."""


def choose_rules(
    game: str | None = None,
    preset: str | None = None,
    switches: Mapping[str, object] | None = None,
    *,
    edition: int = EDITION,
) -> Rules:
    """The rules that these names mean. A preset's name may stand in place of its game's."""
    found, chosen = _find(game, "game", GAMES) if game else (None, None)
    if preset:
        owner, named = _find(preset, "preset", [found] if found else GAMES)
        if found and owner is not found:
            text = _("{typed} belongs to {owner}, not to {game}.")
            raise UnknownRule(
                joined(text.format(typed=repr(preset), owner=owner.title, game=found.title), _offer(found))
            )
        if chosen and named and named is not chosen:
            text = _("{one} and {other} are different presets. Choose one.")
            raise UnknownRule(text.format(one=chosen.name, other=named.name))
        found, chosen = owner, named or chosen
    found = found or GAMES[0]
    chosen = chosen or found.presets[0]
    overrides = dict(_switch(found, chosen, *item) for item in (switches or {}).items())
    added = {chosen.name: chosen.since} | {s.name: s.since for s in found.switches if s.name in overrides}
    if later := [name for name, since in added.items() if since > edition]:
        text = _("Edition {edition} of the rules has no {name}.")
        raise UnknownRule(text.format(edition=edition, name=later[0]))
    rules = Rules(found, chosen, overrides, edition=edition)
    for switch in found.switches:
        name = switch.name
        if name in overrides and name not in rules.switches and overrides[name] != chosen.defaults[name]:
            needed = listed(f"{other}={as_typed(value)}" for other, value in switch.needs.items())
            text = _("{switch} applies only with {needed}. Set that too, or leave it out.")
            raise UnknownRule(text.format(switch=name, needed=needed))
    return rules


def is_built_in(name: str) -> bool:
    """Whether it names a game or a preset."""
    return fold(name) in map(fold, _names(GAMES))


def fold(name: str) -> str:
    """What is left of a name once letter case, spacing and punctuation do not matter."""
    plain = normalize("NFKC", name).casefold().translate(_PERSIAN_KAF)
    return "".join(letter for letter in plain if letter.isalnum())


def _did_you_mean(typed: str, meanings: Mapping[str, str]) -> str:
    """A question that offers what the nearest name means, or nothing if no name shares a letter."""
    folded = {fold(name): meaning for name, meaning in meanings.items()}
    nearest = get_close_matches(fold(typed)[:40], folded, n=1, cutoff=0.01)
    return _("Did you mean {name}?").format(name=folded[nearest[0]]) if nearest else ""


def _names(games: Iterable[Game]) -> dict[str, tuple[Game, Preset | None]]:
    """Every name and alias of these games and their presets, with what it means."""
    names: dict[str, tuple[Game, Preset | None]] = {}
    for game in games:
        names |= dict.fromkeys((game.name, *game.aliases), (game, None))
        for preset in game.presets:
            names |= dict.fromkeys((preset.name, *preset.aliases), (game, preset))
    return names


def _find(typed: str, what: str, likely: list[Game]) -> tuple[Game, Preset | None]:
    """What a name means. `what` was asked for, "game" or "preset", and a refusal suggests from `likely`."""
    for name, meaning in _names(GAMES).items():
        if fold(name) == fold(typed):
            return meaning
    meanings = {
        name: (preset or game).name
        for name, (game, preset) in _names(likely).items()
        if preset or what == "game"
    }
    for game in likely:
        meanings |= game.sayings
    guess, quoted = _did_you_mean(typed, meanings), repr(typed[:40])
    if what == "game":
        games = _("The games are {games}.").format(games=with_commas(game.name for game in GAMES))
        raise UnknownRule(joined(_("There is no game {typed}.").format(typed=quoted), guess, games))
    raise UnknownRule(
        joined(_("There is no preset {typed}.").format(typed=quoted), guess, *map(_offer, likely))
    )


def _offer(game: Game) -> str:
    """A sentence that lists a game's presets."""
    presets = with_commas(preset.name for preset in game.presets)
    return _("{game} has {presets}.").format(game=game.title, presets=presets)


def _switch(game: Game, preset: Preset, name: str, value: object) -> tuple[str, Value]:
    """The switch and the value that these typed ones mean, if the preset has them."""
    owners = {fold(s.name): (owner, s) for owner in (*GAMES, game) for s in owner.switches}
    offer = _("{preset} has {switches}.").format(preset=preset.name, switches=with_commas(preset.defaults))
    if fold(name) not in owners:
        guess = _did_you_mean(name, {known: known for known in preset.defaults})
        raise UnknownRule(
            joined(_("There is no switch {typed}.").format(typed=repr(name[:40])), guess, offer)
        )
    owner, switch = owners[fold(name)]
    if switch.name not in preset.defaults:
        having = listed(each.name for each in owner.presets if switch.name in each.defaults)
        home = having if owner is game else owner.title
        text = _("{switch} is a switch of {home}, not of {game} ({preset}).")
        raise UnknownRule(
            joined(text.format(switch=switch.name, home=home, game=game.title, preset=preset.name), offer)
        )
    typed = str(value).strip().lower()
    for choice in switch.choices:
        if as_typed(choice) == _YES_AND_NO.get(typed, typed):
            return switch.name, choice
    text = _("{switch} cannot be {typed}. It is {choices}.")
    raise UnknownRule(
        text.format(switch=switch.name, typed=repr(typed[:40]), choices=switch.choices_in_words)
    )
