"""Open deals as people write them down: one JSON object, or many in a row."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import msgspec

from cli.failure import Failure
from cli.saved_rules import find_rules
from cli.session.open_match import WrittenDeal
from p2p.engine import Rules, parse_deck
from p2p.text import clean

MAX_FILE = 32_000_000  # bytes: some 40,000 deals played to the end
MAX_DEAL = 64_000  # characters
MAX_DIGITS = 100
MAX_NESTING = 16  # a deal needs 2; the rest is room for the writer's own notes

_Seat = Annotated[int, msgspec.Meta(ge=0, le=3)]
_Points = Annotated[int, msgspec.Meta(ge=0)]
_FIELDS: dict[str, tuple[Any, str]] = {
    "game": (str, 'a name, like "court-piece"'),
    "rules": (str, 'the name of a preset, like "hokm"'),
    "switches": (dict[str, bool | int | str], 'names with their values, like {"target": 7}'),
    "dealer": (_Seat, "a seat, from 0 to 3"),
    "score": (tuple[_Points, _Points], "the two teams' points, like [2, 0]"),
    "run": (tuple[_Points, _Points], "the hands that each team has won in a row, like [6, 0]"),
    "deck": (list[str], "a list of the 52 cards, top first, each in quotes"),
    "moves": (list[str], "a list of moves, each in quotes"),
}
_REQUIRED = ("game", "dealer", "deck")
_TOO_DEEP = f"It nests more than {MAX_NESTING} deep."
_NOT_BLANK = re.compile(r"[^\s\ufeff]")  # files joined end to end keep each one's byte-order mark


def read_deals(name: str) -> Iterator[WrittenDeal]:
    """Each deal in the file, or on standard input for "-". Raises `Failure` on reaching a bad one."""
    source = "Standard input" if name == "-" else clean(name, 200)
    text = _read_text(name, source)
    if not _NOT_BLANK.search(text):
        raise Failure(f"{source} holds no deal.")
    decoder = json.JSONDecoder(object_pairs_hook=_by_name, parse_int=_whole_number)
    end = 0
    while found := _NOT_BLANK.search(text, end):
        start, skipped = found.start(), 0
        try:
            written, length = decoder.raw_decode(text[start : start + MAX_DEAL])
            deal = _understand(written)
        except json.JSONDecodeError as error:
            skipped, problem = error.lineno - 1, _not_json(error)
        except RecursionError:
            problem = _TOO_DEEP
        except ValueError as error:
            problem = str(error)
        else:
            end = start + length
            yield deal
            continue
        line = 1 + text.count("\n", 0, start) + skipped
        raise Failure(f"{source}, line {line}: {problem}")


def _read_text(name: str, source: str) -> str:
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_FILE + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(MAX_FILE + 1)
        if len(data) > MAX_FILE:
            raise Failure(f"{source} is larger than {MAX_FILE // 10**6} MB. Split it into smaller files.")
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise Failure(f"Cannot read {source}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Failure(f"{source} is not UTF-8 text. Save it as UTF-8.") from None


def _not_json(error: json.JSONDecodeError) -> str:
    unfinished = error.pos >= MAX_DEAL - len("false") or error.msg.startswith("Unterminated")
    if unfinished and len(error.doc) == MAX_DEAL:
        return f"One deal may take {MAX_DEAL:,} characters at most."
    before, rest = error.doc[: error.pos], error.doc[error.pos :]
    if re.match(r",\s*[]}]", before.rstrip()[-1:] + rest) or "trailing comma" in error.msg:
        return "This is not JSON. Remove the comma after the last item."
    found = clean(rest.partition("\n")[0], 20)
    where = f"at: {found}" if found else "here."
    return f"This is not JSON. {error.msg.removesuffix(' at').removesuffix(' starting')} {where}"


def _by_name(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Names match in any case. JSON would let a repeated one silently replace the first."""
    fields: dict[str, object] = {}
    for name, value in pairs:
        if (folded := name.strip().lower()) in fields:
            raise ValueError(f"{name[:40]!r} is given twice.")
        fields[folded] = value
    return fields


def _whole_number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise ValueError(f"A number is too long: it may have {MAX_DIGITS} digits at most.")
    return int(digits)


def _nests_within(value: object, room: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    inside = value.values() if isinstance(value, dict) else value
    return room > 0 and all(_nests_within(item, room - 1) for item in inside)


def _understand(written: object) -> WrittenDeal:
    if not _nests_within(written, MAX_NESTING):
        raise ValueError(_TOO_DEEP)
    if not isinstance(written, dict):
        raise ValueError("A deal is a JSON object, {…}. For many deals, put one on each line.")
    fields = {name: _field(name, written.get(name)) for name in _FIELDS if name != "run"}
    rules = find_rules(fields["game"], fields["rules"], fields["switches"])
    score = fields["score"] or (0, 0)
    if max(score) >= rules.target:
        raise ValueError(f'By its "score" the match is already over: it is played to {rules.target}.')
    deck, run = parse_deck(fields["deck"]), _run(rules, written.get("run"))
    return WrittenDeal(rules, fields["dealer"], score, deck, tuple(fields["moves"] or ()), run)


def _run(rules: Rules, written: object) -> tuple[int, int]:
    """Where no run is kept, that name is free for the writer's own notes."""
    if (full := rules.start(dealer=0).full_run) is None:
        return 0, 0
    run: tuple[int, int] = _field("run", written) or (0, 0)
    if min(run) or max(run) >= full:
        raise ValueError(f'In "run" one team has 0, and the other {full - 1} at most.')
    return run


def _field(name: str, value: object) -> Any:
    shape, wanted = _FIELDS[name]
    if value is None or value == "":
        if name in _REQUIRED:
            raise ValueError(f'The deal needs "{name}": {wanted}.')
        return None
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError:
        raise ValueError(f'"{name}" must be {wanted}.') from None
