"""The players' pages in a pseudo-language, in which no marked word keeps a Latin letter.

It passes for Greek, so that Django's and allauth's own words lose their Latin letters too, and
numbers get a decimal comma.
"""

import re
from pathlib import Path
from string import ascii_letters

import django
import polib
import pytest
from django.template import Context, Template
from django.utils import translation

from tests.languages.reading import Page
from tests.languages.test_catalogues import PLACEHOLDER, catalogue
from tests.languages.world import fill_site, walk

DISGUISE = str.maketrans(ascii_letters, "αβψδεφγηιξκλμνοπθρστυωςχϋζ" * 2)
DATE_FORMAT = re.compile(r"([DFHMYijl]|\\.|[ ,:])+")
# Some of what the walk must reach, or it has lost its way.
LANDMARKS = """
    home game practice preferences tutorial how-to-play tips archive bests saved-games review
    game-solution shared-deal daily-board week-board all-time-board ending-rank result-replay
    profile group invitation puzzles mistakes races race race-screen round-replay challenge
    account_login account_signup account-settings account-delete privacy api-docs course-drill
"""


def disguised(text):
    if DATE_FORMAT.fullmatch(text):
        return text.replace("\\a\\t", "")
    pieces = re.split(f"({PLACEHOLDER.pattern}|&\\w+;)", text)
    return "".join(piece if n % 2 else piece.translate(DISGUISE) for n, piece in enumerate(pieces))


@pytest.fixture
def pseudo(settings, tmp_path):
    entries = polib.pofile(catalogue("de"))
    # Django's Greek has no hours and days.
    own = polib.pofile(Path(django.__file__).parent / "conf/locale/de/LC_MESSAGES/django.po")
    entries.extend(entry for entry in own if entry.msgid.startswith("%(num)d"))
    for entry in entries:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: disguised(entry.msgid), 1: disguised(entry.msgid_plural)}
        else:
            entry.msgstr = disguised(entry.msgid)
    folder = tmp_path / "el" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    entries.save_as_mofile(folder / "django.mo")
    settings.LOCALE_PATHS = [tmp_path]
    settings.LANGUAGES = [*settings.LANGUAGES, ("el", "Ψευδο")]
    return "el"


def localised(page):
    """Attributes for programs that hold a decimal comma or a translated word."""
    return {
        f"{name}={value}"
        for name, value in page.attributes
        if re.search(r"\d,\d+,\d" if name in {"points", "d"} else r"\d,\d", value)
        or (name in {"href", "action", "class", "id", "value"} and re.search("[α-ω]", value))
    }


def test_no_page_has_an_unmarked_word_or_a_local_number_for_a_program(db, clock, pseudo):
    clients, starts = fill_site(clock)
    faults, reached = {}, set()
    for client in clients:
        for url, route, page in walk(client, starts, pseudo):
            reached.add(route)
            for fault in page.latin() | localised(page):
                faults.setdefault(fault, url)
    assert not faults, "\n".join(f"{url}: {fault}" for fault, url in faults.items())
    assert set(LANDMARKS.split()) - reached == set()


def test_control_an_unmarked_word_and_a_local_number_are_noticed(pseudo):
    source = '{% load i18n %}<p>{% translate "Undo" %}</p><p>Oops</p><text x="{{ x }}"></text>'
    with translation.override(pseudo):
        page = Page(Template(source).render(Context({"x": 1.5})))
    assert (page.latin(), localised(page)) == ({"Oops"}, {"x=1,5"})
