"""Who gets which language."""

import pytest
from django.contrib.auth import get_user_model
from django.db import OperationalError
from django.test import Client
from django.urls import reverse
from django.utils import translation

from game.play.models import Player
from tests.curation.helpers import staff
from tests.helpers import make_daily, make_player
from tests.leaderboard.builders import visitor

pytestmark = pytest.mark.django_db

HEADINGS = {"en": "Preferences", "de": "Optionen", "es": "Ajustes"}


def browser(languages, **options):
    return Client(headers={"Accept-Language": languages}, **options)


def speaks(client, language):
    page = client.get("/preferences/").text
    return f'<html lang="{language}"' in page and f"<h1>{HEADINGS[language]}</h1>" in page


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("de", "de"),
        ("de-AT,en;q=0.5", "de"),
        ("es-419", "es"),
        ("fr,es;q=0.8,en;q=0.5", "es"),
        ("en-GB,de;q=0.9", "en"),
        ("fr", "en"),
        ("", "en"),
        (";;q=,", "en"),
    ],
)
def test_the_browser_chooses(asked, given):
    assert speaks(browser(asked), given)


def test_a_guests_choice_beats_the_browsers_until_it_is_taken_back():
    guest = browser("de")
    saved = guest.post("/preferences/", {"theme": "auto", "language": "es"}, follow=True)
    assert "Se han guardado tus preferencias." in saved.text
    assert speaks(guest, "es")
    saved = guest.post("/preferences/", {"theme": "auto", "language": ""}, follow=True)
    assert "Deine Einstellungen sind gespeichert." in saved.text
    assert speaks(guest, "de")


def test_an_accounts_choice_holds_on_any_device():
    make_player("ann")
    visitor("ann").post("/preferences/", {"theme": "auto", "language": "de"})
    assert speaks(visitor("ann"), "de")


def test_a_language_that_the_site_lacks_is_neither_saved_nor_used(client):
    assert client.post("/preferences/", {"theme": "auto", "language": "fr"}).status_code == 400
    guest = browser("de")
    guest.post("/preferences/", {"theme": "dark"})
    Player.objects.update(preferences={"language": "fr"})
    assert speaks(guest, "de")


@pytest.mark.parametrize("path", ["/", "/nowhere/", "/manifest.webmanifest", "/api/v1/games/"])
def test_a_cache_is_told_that_the_reply_depends_on_the_language(client, path):
    assert "Accept-Language" in client.get(path)["Vary"]


def test_a_language_does_not_outlast_its_request():
    browser("de").get("/preferences/")
    assert translation.get_language() == "en"


def test_cards_that_one_reader_saw_are_named_anew_for_the_next():
    make_daily()
    names = {"en": "queen of hearts", "de": "Herz-Dame", "es": "reina de corazones"}
    for path in ("/", "/preferences/"):
        for language in names:
            page = browser(language).get(path).text
            assert (" of clubs" in page) == (language == "en")
            assert path != "/" or f'aria-label="{names[language]}' in page


def test_the_admin_and_the_schema_stay_english():
    curator = staff("curator", "Curator")
    curator.post("/preferences/", {"theme": "auto", "language": "de"})
    for path in ("/admin/", "/api/v1/schema/"):
        english = curator.get(path, headers={"Accept-Language": "es"})
        assert "Accept-Language" not in english.get("Vary", "")
        assert "Klassisch" not in english.text
        assert "Clásico" not in english.text
    assert '<html lang="en"' in curator.get("/admin/").text


def test_the_api_translates_a_message_but_not_a_code_or_a_card():
    daily, german = make_daily(), browser("de")
    assert german.get("/api/v1/dailies/today/classic/").json() == (
        Client().get("/api/v1/dailies/today/classic/").json()
    )
    json = {"content_type": "application/json"}
    game = german.post("/api/v1/games/", {"level": "classic", "daily": daily.date}, **json).json()
    refused = german.post(f"/api/v1/games/{game['id']}/undo/", {"version": 0}, **json)
    assert refused.json()["error"] == {
        "code": "illegal",
        "message": "Es gibt keinen Zug, den du zurücknehmen kannst.",
    }


def test_an_outage_is_told_in_the_browsers_language(monkeypatch):
    def away(request):
        raise OperationalError

    monkeypatch.setattr("game.play.languages.find_player", away)
    response = browser("de", raise_request_exception=False).get("/")
    assert response.status_code == 503
    assert "Gleich wieder da" in response.text


@pytest.mark.parametrize(("chosen", "start"), [("es", "Restablece tu"), ("", "Setze dein")])
def test_mail_follows_its_recipients_choice_or_else_the_request(
    chosen, start, settings, mailoutbox
):
    settings.MAIL_ENABLED = True
    user = get_user_model().objects.create_user("ann", "ann@example.com", "a long password")
    Player.objects.update_or_create(user=user, defaults={"preferences": {"language": chosen}})
    browser("de").post(reverse("account_reset_password"), {"email": user.email})
    assert [start in mail.subject for mail in mailoutbox] == [True]
