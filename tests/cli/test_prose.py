"""All that people read is in `cli/words`, `cli/games` and the page's index.html, to be translated there."""

import ast
import re
from pathlib import Path

import pytest

CLI = Path(__file__).parents[2] / "cli"

# Two words in a row, of which one may be a slot, or one word with a capital.
PROSE = re.compile(r"[A-Za-z]{2}[,.:]? +([A-Za-z]|\{\})|\{\} +[A-Za-z]{2}|^\W*[A-Z][a-z]+\W*$")

# Strings that a program reads, or that a person types.
NOT_PROSE = {
    "commands/common/parser.py": re.compile("^fourhand {}$"),
    "commands/common/front_door.py": re.compile("^wrong code$"),  # a `Why`
    "settings.py": re.compile("^rules: {}$"),  # a key of its file
    "screen/canvas.py": re.compile("^(C[cfs]|Mc)$"),  # Unicode's categories
    "phone/site.py": re.compile("-src|Server|Origin"),
    "plain/replay.py": re.compile("(costly|mine) back|try again"),
    "plain/table.py": re.compile("^say $"),
    "screen/palette.py": re.compile(""),
    "session/open_match.py": re.compile("open deal {}"),  # a fingerprint, in JSON
}
ANYWHERE = re.compile(r"class:|bold$|^fourhand record $")


def strings(node):
    """Without docstrings, and without the word that is typed for an action."""
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.Constant(str(text)):
            yield node.lineno, text
        case ast.JoinedStr(parts):
            yield (
                node.lineno,
                "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts),
            )
            children = [part.value for part in parts if isinstance(part, ast.FormattedValue)]
            yield from (found for child in children for found in strings(child))
        case ast.Call(
            ast.Name("Action" | "offer") | ast.Attribute(attr="_action"), [_, _, *others], keywords
        ):
            yield from (found for child in (*others, *keywords) for found in strings(child))
        case _:
            yield from (found for child in ast.iter_child_nodes(node) for found in strings(child))


def prose_in(source, allowed=ANYWHERE):
    classes = re.findall(r"\w+", " ".join(re.findall(r"^class \w+| import .*", source, re.MULTILINE)))
    found = [(line, text) for line, text in strings(ast.parse(source)) if text not in classes]
    return [
        (n, text)
        for n, text in found
        if PROSE.search(text) and not (allowed.search(text) or ANYWHERE.search(text))
    ]


def test_no_python_outside_words_and_games_has_prose():
    files = {path.relative_to(CLI).as_posix(): path for path in CLI.rglob("*.py")}
    assert NOT_PROSE.keys() <= files.keys()
    found = [
        f"{name}:{line}: {text}"
        for name, path in files.items()
        if not name.startswith(("words/", "games/"))
        for line, text in prose_in(path.read_text(encoding="utf-8"), NOT_PROSE.get(name, ANYWHERE))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "source",
    [
        'x = "go back"',
        'x = "Score"',
        'x = f"deal {n}"',
        'x = f"{n} judged"',
        'Action("k", "word", "let in", act)',
    ],
)
def test_prose_is_found_in_each_of_its_shapes(source):
    assert prose_in(source)


def test_the_pages_scripts_and_styles_have_no_prose_and_find_all_their_words():
    page = CLI / "phone" / "page"
    known = set(
        re.findall(
            r'<p id="([^"]+)">', (page / "index.html").read_text(encoding="utf-8").split("<template")[1]
        )
    )
    for path in (*page.glob("*.js"), *page.glob("*.css")):
        code = re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        code = re.sub(r"grid-template:[^;]*", "", code)  # whose strings are the names of areas
        texts = [text for _, text in re.findall(r'(["`])(.*?)\1', code)]
        sentences = [
            text for text in texts if re.search(r"^\W*[A-Z][a-z]+\b|[a-z] [a-z]+ [a-z]|[a-z][.…?!]$", text)
        ]
        assert set(sentences) <= {"Enter", "Escape", "Times New Roman"}, path.name
        assert set(re.findall(r'(?:wording|caption|cardThatIs)\("([^"]+)"', code)) <= known, path.name
