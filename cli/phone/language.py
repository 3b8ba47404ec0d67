"""Each phone's language: which catalogue its browser asks for, and the page's own words in it."""

import gettext
import html
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO

from p2p.i18n import ENGLISH, Language

CATALOGUES = Path(__file__).parents[1] / "locale"  # Urdu's would be ur/LC_MESSAGES/fourhand.mo

# What index.html says: the text between two tags, and the attributes that are shown or read aloud.
_PAGE_TEXT = re.compile(
    r'(?<=>)[^<>]*[A-Za-z][^<>]*(?=<)|\b(?:aria-label|placeholder|data-empty|data-awaited)="(?P<value>[^"]*)"'
)


def installed_languages() -> dict[str, Language]:
    """English and every catalogue, each by its language's code."""
    files = CATALOGUES.glob("*/LC_MESSAGES/fourhand.mo")
    codes = [file.parents[1].name for file in files]
    return {"en": ENGLISH} | {code: gettext.translation("fourhand", CATALOGUES, [code]) for code in codes}


def preferred(accept_language: str, languages: Mapping[str, Language]) -> str:
    """The code of the first of these languages that a browser lists, whatever the region, or else English."""
    asked = re.findall(r"(?:^|,) *([a-z]+)", accept_language.lower())
    return next((code for code in asked if code in languages), "en")


def translate_page(page: str, code: str, language: Language) -> str:
    """The HTML of index.html with its text in that language."""

    def translate(found: re.Match[str]) -> str:
        english = _text_of(found)
        return found[0].replace(english, html.escape(language.gettext(_as_one_line(english))))

    return _PAGE_TEXT.sub(translate, page).replace('lang="en"', f'lang="{code}"')


def extract(page: IO[bytes], *_: object, **options: object) -> Iterator[tuple[int, None, str, list[str]]]:
    """The messages of index.html, as a Babel extractor gives them."""
    text = page.read().decode()
    for found in _PAGE_TEXT.finditer(text):
        yield text.count("\n", 0, found.start()) + 1, None, _as_one_line(_text_of(found)), []


def _text_of(found: re.Match[str]) -> str:
    return (found["value"] or found[0]).strip()


def _as_one_line(text: str) -> str:
    return " ".join(text.split())
