"""Every sentence is a message that gettext can extract, and one that is translated keeps its parts."""

import ast
import json
import pickle
import re
from functools import cache

import pytest

from cli.words.voice import Voice
from p2p import wire
from p2p.engine import DECK, IllegalMove, OpenDeal, choose_rules
from p2p.i18n import _, either, listed, translated, verbatim
from tests import pseudo

# Where each marker takes its texts, after any context.
MARKERS = {"_": (0, 1), "pgettext": (1, 2), "ngettext": (0, 2), "sentence": (1, 3), "of_team": (1, 2)}
SENTENCE = re.compile(r"^(\{\}|[A-Z][a-z]*),? .*[a-z}][.?!…]$|\b[a-z]+ [a-z]+ [a-z]+ [a-z]+\b")
# These tell a programmer of a mistake, or a log of what happened.
FOR_PROGRAMMERS = re.compile(r"(Value|Runtime|NotImplemented|Assertion)Error|_?log\.\w+")


# A player's own talk, which a key types for them, and a value of `doctor --json`.
NOT_MESSAGES = {"Well played!", "Good luck!", "One moment.", "agreeing on a version"}


def texts(node):
    """Each string with its line, and whether a marker has it."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert():
            return
        case ast.Call(function) if FOR_PROGRAMMERS.fullmatch(ast.unparse(function)):
            return
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments, keywords) if name in MARKERS:
            first, after = MARKERS[name]
            yield from ((each.lineno, getattr(each, "value", None), True) for each in arguments[first:after])
            yield from (found for child in (*arguments[after:], *keywords) for found in texts(child))
        case ast.Constant(str(text)):
            yield node.lineno, text, False
        case ast.JoinedStr(parts):
            yield node.lineno, "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in parts), False
        case _:
            yield from (found for child in ast.iter_child_nodes(node) for found in texts(child))


@cache
def all_texts():
    files = [file for package in ("p2p", "cli") for file in (pseudo.ROOT / package).rglob("*.py")]
    return [
        (f"{file.relative_to(pseudo.ROOT).as_posix()}:{line}", text, is_marked)
        for file in files
        for line, text, is_marked in texts(ast.parse(file.read_text("utf-8")))
    ]


def test_no_sentence_is_left_unmarked():
    unmarked = [(where, text) for where, text, is_marked in all_texts() if not is_marked]
    found = [f"{at}: {text}" for at, text in unmarked if SENTENCE.search(text) and text not in NOT_MESSAGES]
    assert "\n".join(found) == ""


@pytest.mark.parametrize(
    "source", ['x = "Nobody wins."', 'x = f"{who} won."', 'Bad("it is not well formed")']
)
def test_an_unmarked_sentence_is_found_in_each_of_its_shapes(source):
    ((_line, text, marked),) = texts(ast.parse(source))
    assert SENTENCE.search(text) and not marked


def test_every_message_is_extracted_and_names_its_parts():
    ids = [message.id for message in pseudo.template()]
    extracted = {text for each in ids for text in ([each] if isinstance(each, str) else each)}
    marked = [(where, text) for where, text, is_marked in all_texts() if is_marked]
    lost = {where.split(":")[0] for where, text in marked if text not in extracted}
    assert lost == {"cli/words/voice.py"}  # whose own two markers pass their texts on
    assert [where for where, text in marked if re.search(r"\{(\d*[}:!]|\w+[.[])", text or "")] == []


def test_a_sentence_is_translated_with_its_parts_but_a_name_is_not():
    text = verbatim("{one} · {other}").format(one=listed(["you", _("you")]), other=either(["{0}", "Bo"]))
    assert text == "you and you · {0} or Bo"
    assert translated(text, pseudo.language()) == "you ａｎｄ ｙｏｕ · {0} ｏｒ Bo"


def test_a_language_can_tell_the_listener_from_one_player_and_from_many():
    voice = Voice(("Al", "Bo", "Cy", "Di"), you=0)
    said = [voice.sentence(who, "{who} deals next.", "{who} deal next.") for who in (0, (0, 1), 1, (1, 2))]
    assert [translated(each, pseudo.language())[0] for each in said] == list("⓪⓪①②")


def test_a_refusal_is_a_string_wherever_it_goes_and_can_still_be_translated_in_another_process():
    with pytest.raises(IllegalMove) as refusal:
        OpenDeal.start(choose_rules("court-piece").start(dealer=3), DECK).after("trump C").after("2C")
    why = str(refusal.value)
    assert json.loads(json.dumps(why)) == wire.unpack(wire.pack(why), str) == why
    assert translated(pickle.loads(pickle.dumps(why)), pseudo.language()) == pseudo.pseudo(why) != why
