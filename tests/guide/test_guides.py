import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import get_template
from django.test import Client

from common.limits import _too_many
from common.middleware import render_refusal
from game.guide.examples import EXAMPLES
from game.rules import LEAP, SLIDE, parse_move

GUIDES = ["/how-to-play/", "/tips/", "/questions/"]


def moves(row):
    return {str(move) for move in row.legal_moves()}


def opens(example, move, distance):
    """The example's move makes this one possible."""
    is_new = move in moves(example.after) - moves(example.row)
    return is_new and example.after.distance(parse_move(move)) == distance


CAPTIONS = {
    "slide": lambda e: e.distance == SLIDE and {card.suit for card in e.move} == {"H"},
    "leap": lambda e: e.distance == LEAP and {card.rank for card in e.move} == {"7"},
    "two places": lambda e: e.distance == 2 and {card.suit for card in e.move} == {"D"},
    "gap": lambda e: e.row.distance(parse_move("8S>8C")) == 4 and opens(e, "8S>8C", LEAP),
    "hidden leap": lambda e: e.distance == LEAP and moves(e.row) == {"9S>2S"},
    "top card": lambda e: opens(e, "8D>KD", SLIDE),
    "few matches": lambda e: len(moves(e.after)) == 1,
    "more matches": lambda e: len(moves(e.after)) == 2 and e.row == EXAMPLES["few matches"].row,
    "sweepers": lambda e: len(e.line) == 3 and [card.rank for card in e.after.tops] == ["7"] * 3,
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_picture_shows_what_its_caption_says(name):
    example = EXAMPLES[name]
    assert (example.after is None) == (name == "two places")
    assert CAPTIONS[name](example)


def test_the_guides_picture_every_example_and_nothing_unchecked():
    templates = Path(settings.TEMPLATES[0]["DIRS"][0], "guide")
    text = "".join(
        (templates / f"{name}.html").read_text() for name in ("how_to_play", "tips", "questions")
    )
    assert set(re.findall(r'{% example "(.+?)"', text)) == set(EXAMPLES)
    assert "{% row" not in text


@pytest.mark.parametrize("path", GUIDES)
def test_a_guide_needs_no_database_and_sets_no_cookie(client, path):
    response = client.get(path)
    assert response.status_code == 200
    assert not response.cookies


def png_size(url):
    header = Path(finders.find(url.removeprefix(settings.STATIC_URL))).read_bytes()
    return f"{int.from_bytes(header[16:20])}x{int.from_bytes(header[20:24])}"


def test_the_manifest_names_icons_of_the_sizes_it_states(client):
    address = re.search(r'rel="manifest" href="(.+?)"', client.get("/tips/").text)[1]
    manifest = client.get(address).json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert all(png_size(icon["src"]) == icon["sizes"] for icon in manifest["icons"])


def test_links_unfurl_with_a_title_and_a_picture_at_the_public_address(client, settings):
    settings.PUBLIC_URL = "https://cards.example.org"
    tags = dict(re.findall(r'property="og:(\S+)"\s+content="(.*?)"', client.get("/tips/").text))
    assert tags["title"].endswith(" · Accordion")
    assert tags["image"].startswith("https://cards.example.org/static/")
    assert png_size(tags["image"].removeprefix(settings.PUBLIC_URL)) == "1200x630"


def test_the_server_error_page_needs_no_request_and_no_database():
    assert "We dropped the cards" in get_template("500.html").render()


def test_a_missing_page_is_designed(client):
    response = client.get("/no-such-page/")
    assert response.status_code == 404
    assert "There is a gap here" in response.text


def test_a_request_refused_before_any_session_gets_a_designed_page(client):
    response = client.get("/tips/", headers={"host": "other.invalid"})
    assert response.status_code == 400
    assert "We could not read that" in response.text


def test_a_form_without_its_token_says_what_to_do():
    response = Client(enforce_csrf_checks=True).post("/tutorial/skip/")
    assert response.status_code == 403
    assert "reload the page" in response.text


def test_the_forbidden_page_renders():
    assert "not open to you" in get_template("403.html").render()


@pytest.mark.parametrize(("seconds", "words"), [(1, "a minute"), (61, "2 minutes")])
def test_the_limit_page_says_how_long_to_wait(client, seconds, words):
    refusal = _too_many(timedelta(seconds=seconds))
    response = render_refusal(client.get("/tips/").wsgi_request, refusal)
    assert (response.status_code, response["Retry-After"]) == (429, str(seconds))
    assert f"Try again in {words}." in response.text
