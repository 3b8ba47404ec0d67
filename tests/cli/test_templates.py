"""Wherever a sentence of `cli.words` is filled in, it is given the parts that it has room for."""

import ast
import re
from importlib import import_module
from pathlib import Path
from string import Formatter

import cli

ROOT = Path(cli.__file__).parents[1]


def slots(template):
    texts = [template] if isinstance(template, str) else template
    return {re.match(r"\w*", slot)[0] for text in texts for _, slot, *_ in Formatter().parse(text) if slot}


def fillings():
    for file in ROOT.glob("cli/**/*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Attribute(template, "format"), [], parts) if all(p.arg for p in parts):
                    if re.fullmatch(r"(\w+\.)?[A-Z_0-9]+", name := ast.unparse(template)):
                        module = import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
                        yield f"{file.name}: {name}", eval(name, vars(module)), {part.arg for part in parts}


def test_each_sentence_is_given_exactly_its_parts():
    found = list(fillings())
    assert len(found) > 50
    assert [where for where, template, given in found if slots(template) != given] == []
