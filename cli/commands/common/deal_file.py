"""Open deals as people write them down: one JSON object, or many in a row."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import msgspec

from cli.failure import Failure
from cli.saved_rules import find_rules
from cli.session.open_match import WrittenDeal
from cli.words import files as words
from p2p.engine import Rules, parse_deck
from p2p.text import clean

MAX_FILE = 32_000_000  # bytes: some 40,000 deals played to the end
MAX_DEAL = 64_000  # characters
MAX_DIGITS = 100
MAX_NESTING = 16  # a deal needs 2; the rest is room for the writer's own notes

_Seat = Annotated[int, msgspec.Meta(ge=0, le=3)]
_Points = Annotated[int, msgspec.Meta(ge=0)]
_Tally = tuple[_Points, _Points]
_FIELDS: dict[str, Any] = {
    "game": str,
    "rules": str,
    "switches": dict[str, bool | int | str],
    "dealer": _Seat,
}
_FIELDS |= {"score": _Tally, "run": _Tally, "deck": list[str], "moves": list[str]}
_REQUIRED = ("game", "dealer", "deck")
_TOO_DEEP = words.DEAL_TOO_DEEP.format(most=MAX_NESTING)
_CUT_SHORT = re.compile(r'"(?:[^"\\]|\\.)*\\?|.{0,6}', re.DOTALL)  # an open string, or the stub of a word
_NOT_BLANK = re.compile(r"[^\s\ufeff]")  # files joined end to end keep each one's byte-order mark


def read_deals(name: str) -> Iterator[WrittenDeal]:
    """Each deal in the file, or on standard input for "-". Raises `Failure` on reaching a bad one."""
    source = words.STANDARD_INPUT if name == "-" else clean(name, 200)
    text = _read_text(name, source)
    if not _NOT_BLANK.search(text):
        raise Failure(words.NO_DEAL.format(source=source))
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
        raise Failure(words.AT_LINE.format(source=source, line=line, why=problem))


def _read_text(name: str, source: str) -> str:
    """The text of a file or of standard input. `source` is what a `Failure` calls it."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            data = file.read(MAX_FILE + 1)
        if len(data) > MAX_FILE:
            raise Failure(words.TOO_MANY_DEALS.format(source=source, mb=MAX_FILE // 10**6))
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise Failure(words.CANNOT_READ.format(path=source, why=error.strerror)) from None
    except UnicodeDecodeError:
        raise Failure(words.DEALS_NOT_UTF8.format(source=source)) from None


def _not_json(error: json.JSONDecodeError) -> str:
    """Say what is wrong, going by the text at the fault, since json's wording differs between Pythons."""
    before, rest = error.doc[: error.pos], error.doc[error.pos :]
    if len(error.doc) == MAX_DEAL and _CUT_SHORT.fullmatch(rest):
        return words.DEAL_TOO_LONG.format(most=MAX_DEAL)
    if re.match(r".?,\s*[]}]", before.rstrip()[-1:] + rest):  # the fault is put at the comma, or after it
        return words.LAST_COMMA
    found, why = clean(rest.partition("\n")[0], 20), error.msg.removesuffix(" at").removesuffix(" starting")
    return words.NOT_JSON_AT.format(why=why, found=found) if found else words.NOT_JSON_HERE.format(why=why)


def _by_name(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A JSON object with its names in lower case, of which none may be given twice.

    Names match in any case. JSON would let a repeated one silently replace the first.
    """
    fields: dict[str, object] = {}
    for name, value in pairs:
        if (folded := name.strip().lower()) in fields:
            raise ValueError(words.GIVEN_TWICE.format(name=name[:40]))
        fields[folded] = value
    return fields


def _whole_number(digits: str) -> int:
    """Read a JSON integer, unless it has too many digits."""
    if len(digits) > MAX_DIGITS:
        raise ValueError(words.LONG_NUMBER.format(most=MAX_DIGITS))
    return int(digits)


def _nests_within(value: object, room: int) -> bool:
    """Whether lists and objects go no more than `room` deep."""
    if not isinstance(value, dict | list):
        return True
    inside = value.values() if isinstance(value, dict) else value
    return room > 0 and all(_nests_within(item, room - 1) for item in inside)


def _understand(written: object) -> WrittenDeal:
    """The deal that a JSON value describes. Raises `ValueError`, saying what is wrong."""
    if not _nests_within(written, MAX_NESTING):
        raise ValueError(_TOO_DEEP)
    if not isinstance(written, dict):
        raise ValueError(words.NOT_A_DEAL)
    fields = {name: _field(name, written.get(name)) for name in _FIELDS if name != "run"}
    rules = find_rules(fields["game"], fields["rules"], fields["switches"])
    score = fields["score"] or (0, 0)
    if max(score) >= rules.target:
        raise ValueError(words.ALREADY_OVER.format(target=rules.target))
    deck, run = parse_deck(fields["deck"]), _run(rules, written.get("run"))
    return WrittenDeal(rules, fields["dealer"], score, deck, tuple(fields["moves"] or ()), run)


def _run(rules: Rules, written: object) -> tuple[int, int]:
    """Each team's hands won in a row. Rules that keep no run leave that name for the writer's notes."""
    if (full := rules.start(dealer=0).full_run) is None:
        return 0, 0
    run: tuple[int, int] = _field("run", written) or (0, 0)
    if min(run) or max(run) >= full:
        raise ValueError(words.BAD_RUN.format(most=full - 1))
    return run


def _field(name: str, value: object) -> Any:
    """A field's value as its proper type, or None if it is left out and may be."""
    if value is None or value == "":
        if name in _REQUIRED:
            raise ValueError(words.FIELD_MISSING.format(name=name, wanted=words.FIELDS[name]))
        return None
    try:
        return msgspec.convert(value, _FIELDS[name], strict=False)
    except msgspec.ValidationError:
        raise ValueError(words.FIELD_WRONG.format(name=name, wanted=words.FIELDS[name])) from None
