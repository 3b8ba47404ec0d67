"""A pseudo-language with no Latin letter in it, made from whatever Babel extracts and from nothing else."""

import re
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from string import ascii_letters
from tempfile import TemporaryDirectory

from babel.messages.catalog import Catalog
from babel.messages.frontend import CommandLineInterface
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[1]
CODE = "qps"  # ISO 639 keeps it for private use
PLURAL_FORMS = "nplurals=3; plural=(n < 2 ? n : 2);"
FORM_MARKS = "⓪①②"  # each begins that form of a plural message
_WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}


def pseudo(english):
    """The same text in full-width letters, with its slots left alone."""
    return re.sub(
        r"\{[^}]*\}|(.)", lambda found: found[1].translate(_WIDE) if found[1] else found[0], english
    )


@cache
def template():
    """By the command that the manual gives."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "fourhand.pot")
        options = [
            "-F",
            ROOT / "pyproject.toml",
            "-c",
            "Translators:",
            "-o",
            file,
            ROOT / "p2p",
            ROOT / "cli",
        ]
        CommandLineInterface().run(["pybabel", "-q", "extract", *map(str, options)])
        return read_po(BytesIO(file.read_bytes()))


@cache
def compiled():
    catalogue = Catalog(fuzzy=False)
    catalogue.mime_headers = [("Plural-Forms", PLURAL_FORMS)]
    for message in filter(lambda message: message.id, template()):
        if message.pluralizable:
            one, many = map(pseudo, message.id)
            text = tuple(mark + form for mark, form in zip(FORM_MARKS, (many, one, many), strict=True))
        else:
            text = pseudo(message.id)
        catalogue.add(message.id, text, context=message.context)
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def language():
    return GNUTranslations(BytesIO(compiled()))


def install(catalogues):
    (folder := catalogues / CODE / "LC_MESSAGES").mkdir(parents=True)
    (folder / "fourhand.mo").write_bytes(compiled())
