"""No branch of the source says an unmarked word, whether or not a test's pages reach it."""

import ast
import re
from pathlib import Path

import pytest
from django.template.base import Lexer, TokenType

from common.refusals import Refusal
from tests.languages.reading import Page

ROOT = Path(__file__).parents[2]
FOR_STAFF = re.compile(
    r"admin|embedding|curation/|moderating/|moderation/(views|decisions)|management/|migrations/|demo"
    r"|common/edits|owner/(identity\.html|_field|_audience|_difficulty|_health|shortage|robots|identity/(editing|forms|logos))"
)


def sources(*patterns):
    paths = (path for pattern in patterns for path in ROOT.glob(pattern))
    named = {str(path.relative_to(ROOT)): path for path in paths}
    return {name: path.read_text() for name, path in named.items() if not FOR_STAFF.search(name)}


def unmarked_in_template(source):
    source = re.sub(r"{% (blocktranslate|comment).*?{% end\1 %}", "", source, flags=re.DOTALL)
    source = re.sub(r"{% block \w*class %}.*?{% endblock %}", "", source)
    tokens = Lexer(source).tokenize()
    text = "".join(token.contents for token in tokens if token.token_type == TokenType.TEXT)
    # A date with a name in it is ordered differently elsewhere, and only English just adds an s.
    habits = re.findall(r"""\|date:["'](?=[^"']* )[^"']*[FMlD]|\|pluralize""", source)
    return Page(text).latin() | set(habits)


def unmarked_in_module(source):
    def family(kind):
        return {kind.__name__}.union(*map(family, kind.__subclasses__()))

    speakers = family(Refusal) | {"ValidationError", "add_error"}
    speakers |= {f"messages.{level}" for level in ("success", "info", "warning", "error")}
    return {
        ast.unparse(argument)
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call)
        and {ast.unparse(call.func), getattr(call.func, "attr", "")} & speakers
        for argument in call.args
        if isinstance(argument, ast.Constant | ast.JoinedStr)
        and re.search("[a-z] [a-z]", ast.unparse(argument))
    }


def test_templates_mark_their_words():
    templates = sources("templates/**/*.html", "templates/**/*.txt")
    assert len(templates) > 100
    found = {name: unmarked_in_template(source) for name, source in templates.items()}
    assert not {name: words for name, words in found.items() if words}


def test_refusals_and_messages_are_marked():
    modules = sources(
        "accordion_site/**/*.py",
        "accounts/**/*.py",
        "common/**/*.py",
        "game/**/*.py",
        "leaderboard/**/*.py",
    )
    found = {name: unmarked_in_module(source) for name, source in modules.items()}
    assert not {name: words for name, words in found.items() if words}


@pytest.mark.parametrize(
    "source",
    [
        "{% if won %}<p>Well done</p>{% endif %}",
        '<button aria-label="Close"></button>',
        '<p data-copied="Copied."></p>',
        '{{ day|date:"j F Y" }}',
        "{{ count|pluralize }}",
    ],
)
def test_control_a_bare_word_in_a_template_is_found(source):
    assert unmarked_in_template(source)


@pytest.mark.parametrize("source", ['Illegal(f"No such {card} here")', 'messages.info(r, "It is")'])
def test_control_a_bare_message_is_found(source):
    assert unmarked_in_module(source)
