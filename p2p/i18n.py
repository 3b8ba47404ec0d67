"""Text that people read, marked for gettext and translated only when its listener is known.

One laptop speaks to many phones, each in its own language, and they share pictures and refusals. So the
markers look nothing up. They give English that remembers how it was made:

>>> refusal = _("You hold a {suit}, so you must play one.").format(suit=_("heart"))
>>> refusal
'You hold a heart, so you must play one.'

`translated(refusal, catalogue)` is the same sentence, parts and all, from a gettext catalogue. Only `format`
and `join` keep that memory. An f-string, `+` or any other method of `str` gives plain English.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from gettext import NullTranslations
from operator import methodcaller

Language = NullTranslations  # a catalogue
ENGLISH = Language()  # which is empty


class Translatable(str):
    """English text that can be made again in another language."""

    __slots__ = ("in_language",)
    in_language: Callable[[Language], str]  # never a closure, since judgements are pickled between processes

    def format(self, **parts: object) -> Translatable:  # type: ignore[override]  # every part has a name
        return _translatable(super().format(**parts), partial(_formatted, self, parts))

    def join(self, parts: Iterable[str], /) -> Translatable:
        parts = tuple(parts)
        return _translatable(super().join(parts), partial(_separated, self, parts))

    def __str__(self) -> str:
        """Itself, so that `str(error)` can be translated too."""
        return self


@cache
def _(text: str) -> Translatable:
    return _translatable(text, methodcaller("gettext", text))


@cache
def pgettext(context: str, text: str) -> Translatable:
    """A short text that English has for several things, with which of them is meant."""
    return _translatable(text, methodcaller("pgettext", context, text))


@lru_cache(maxsize=1024)
def ngettext(one: str, many: str, number: int) -> Translatable:
    """The form of a text that agrees with `number`."""
    return _translatable(one if number == 1 else many, methodcaller("ngettext", one, many, number))


@cache
def verbatim(layout: str) -> Translatable:
    """Spacing or marks that are the same in every language, to `format` or `join` translatable parts with."""
    return _translatable(layout, partial(_unchanged, layout))


def joined(*sentences: str | None) -> str:
    """Those that are not empty, as one paragraph."""
    return verbatim(" ").join(filter(None, sentences))


def listed(things: Iterable[str]) -> str:
    """All of them, as in "Bo, Cy and Di"."""
    *most, last = things
    return _("{most} and {last}").format(most=with_commas(most), last=last) if most else last


def either(things: Iterable[str]) -> str:
    """One of them, as in "stand, beg or run"."""
    *most, last = things
    return _("{most} or {last}").format(most=with_commas(most), last=last) if most else last


def with_commas(things: Iterable[str]) -> str:
    return pgettext("between the items of a list", ", ").join(things)


def translated(text: str, language: Language) -> str:
    """Any text as a plain `str` in that language. What was never marked, such as a name, stays as it is."""
    if isinstance(text, Translatable) and language is not ENGLISH:
        return text.in_language(language)
    return str.__str__(text)


def _translatable(english: str, in_language: Callable[[Language], str]) -> Translatable:
    text = Translatable(english)
    text.in_language = in_language
    return text


def _formatted(template: Translatable, parts: Mapping[str, object], language: Language) -> str:
    texts = {name: translated(part, language) for name, part in parts.items() if isinstance(part, str)}
    return template.in_language(language).format_map({**parts, **texts})


def _separated(separator: Translatable, parts: Sequence[str], language: Language) -> str:
    return separator.in_language(language).join(translated(part, language) for part in parts)


def _unchanged(layout: str, language: Language) -> str:
    return layout
