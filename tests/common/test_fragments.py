"""A fragment is rendered once, and shows nobody what was made for another."""

import pytest
from django.template import Context, Template
from django.utils import translation
from django.utils.safestring import SafeString

from common.templatetags import fragments
from common.templatetags.fragments import fragment
from game.play.models import Player


@pytest.fixture
def source(monkeypatch):
    """The one template, which a test can edit."""
    source = {"text": "{% load i18n %}{% translate 'Menu' %} {{ shown }}{{ secret }}"}
    monkeypatch.setattr(
        fragments,
        "render_to_string",
        lambda name, values: Template(source["text"]).render(Context(values)),
    )
    yield source
    fragments._render_once.cache_clear()


def test_it_sees_only_the_values_that_it_is_kept_for(source):
    page = Template('{% load fragments %}{% fragment "any" shown=name %}')
    assert page.render(Context({"name": "ann", "secret": "!"})) == "Menu ann"
    assert page.render(Context({"name": "bob", "secret": "!"})) == "Menu bob"


def test_each_language_has_its_own(source):
    assert fragment("any") == "Menu "
    with translation.override("de"):
        assert fragment("any") == "Menü "


def test_text_is_not_taken_for_equal_html(source):
    assert fragment("any", shown=SafeString("<b>")) == "Menu <b>"
    assert fragment("any", shown="<b>") == "Menu &lt;b&gt;"


def test_it_is_rendered_once_except_while_debugging(source, settings):
    first = fragment("any")
    source["text"] = "edited"
    assert fragment("any") == first
    settings.DEBUG = True
    assert fragment("any") == "edited"


@pytest.mark.parametrize("value", [Player(pk=1), (1, Player(pk=1)), [1]])
def test_a_value_that_can_change_is_refused(source, value):
    with pytest.raises(TypeError):
        fragment("any", shown=value)
