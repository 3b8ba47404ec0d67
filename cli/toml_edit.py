"""Changes to a person's TOML that leave its comments, order and spelling as they are."""

from collections.abc import Iterator, Mapping, MutableMapping
from itertools import takewhile
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import Comment, InlineTable, Table, Whitespace


def parse(text: str) -> tomlkit.TOMLDocument:
    """A document in which a comment above a table's header stays there, whatever is added before it.

    To tomlkit, such a comment ends the table before. It adds keys after comments, but before white space.
    """
    document = tomlkit.parse(text if text.endswith("\n") or not text else text + "\n")
    for container in _containers(document):
        for index in _after_the_last_value(container):
            container.body[index] = (None, Whitespace(container.body[index][1].as_string()))
    return document


def put(table: MutableMapping[str, Any], key: str, value: object) -> None:
    """Set a value, unless it is so already."""
    if table.get(key) != value:
        table[key] = value


def add_table(document: tomlkit.TOMLDocument, parent: str, key: str, values: Mapping[str, object]) -> None:
    """Add `[parent.key]` at the very end, where its header can capture none of the person's keys."""
    if isinstance(tables := document.get(parent), InlineTable):
        tables[key] = values
    else:
        document.add(Whitespace("\n" + tomlkit.dumps({parent: {key: values}})))


def remove_table(document: tomlkit.TOMLDocument, parent: str, key: str) -> None:
    """Remove `[parent.key]` and the comments among its values, but not those that follow them."""
    tables: Any = document[parent]
    table = tables[key]
    places = [
        (container, index)
        for container in _containers(document)
        for index, (_, item) in enumerate(container.body)
        if item is table and isinstance(item, Table)
    ]
    del tables[key]
    for container, index in places:
        following = "".join(table.value.body[at][1].as_string() for at in _after_the_last_value(table.value))
        container.body[index] = (None, Whitespace(following.lstrip("\n")))


def _containers(container: Container) -> Iterator[Container]:
    """This container and those of all the tables inside it, at any depth."""
    yield container
    for _, item in container.body:
        if isinstance(item, Table):
            yield from _containers(item.value)


def _after_the_last_value(container: Container) -> range:
    """The indices of the comments and blank lines between its own values and the next header."""
    own = list(takewhile(lambda item: not isinstance(item, Table), (item for _, item in container.body)))
    values = [index for index, item in enumerate(own) if not isinstance(item, Comment | Whitespace)]
    return range(values[-1] + 1 if values else len(own), len(own))
