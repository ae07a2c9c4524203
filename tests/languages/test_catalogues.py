"""Every language has all of today's words, and no others. `./run translations` renews them."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

import polib
import pytest
from django.conf import settings
from django.utils.translation import to_locale

from accordion_site.management.commands.translations import SOURCES

ROOT = Path(__file__).parents[2]
LOCALES = [to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
PLACEHOLDER = re.compile(r"%\(\w+\)[.\d]*[a-z]|%.?|{\w*}|<[^>]*>|\[\w\w\]")


def catalogue(locale, root=ROOT):
    return root / "accordion_site" / "locale" / locale / "LC_MESSAGES" / "django.po"


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def forms(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def fault(entry):
    if entry.fuzzy or entry.obsolete or not all(forms(entry)):
        return "is not translated"
    # The singular may say "a minute" where the plural has the number.
    sources = filter(None, [entry.msgid, entry.msgid_plural])
    allowed = [Counter(PLACEHOLDER.findall(source)) for source in sources]
    if any(Counter(PLACEHOLDER.findall(form)) not in allowed for form in forms(entry)):
        return "has other placeholders or tags than the English"
    return None


@pytest.fixture(scope="module")
def renewed(tmp_path_factory, pytestconfig):
    """A copy of the checkout, after the command has run in it."""
    if not shutil.which("xgettext") and not pytestconfig.getoption("--slow"):
        pytest.skip("GNU gettext is not installed")
    copy = tmp_path_factory.mktemp("checkout")
    for name in SOURCES:
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("static", "*.pyc"))
    command = [sys.executable, "-m", "accordion_site", "translations"]
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "accordion_site.settings",
        "PYTHONPATH": "",
    }
    subprocess.run(command, cwd=copy, env=environment, check=True)
    return copy


@pytest.mark.parametrize("locale", LOCALES)
def test_a_catalogue_lists_exactly_what_the_source_says(locale, renewed):
    kept, found = (set(map(key, polib.pofile(catalogue(locale, root)))) for root in (ROOT, renewed))
    assert not found - kept, "missing"
    assert not kept - found, "stale"


@pytest.mark.parametrize("locale", LOCALES)
def test_every_entry_is_translated_with_the_same_placeholders(locale):
    entries = polib.pofile(catalogue(locale))
    assert not {entry.msgid: fault(entry) for entry in entries if fault(entry)}
    count = int(re.search(r"nplurals=(\d)", entries.metadata["Plural-Forms"])[1])
    assert {len(forms(entry)) for entry in entries if entry.msgid_plural} == {count}


@pytest.mark.parametrize("locale", LOCALES)
def test_the_compiled_catalogue_is_the_written_one(locale):
    written, compiled = catalogue(locale), catalogue(locale).with_suffix(".mo")
    assert {key(entry): forms(entry) for entry in polib.mofile(compiled)} == {
        key(entry): forms(entry) for entry in polib.pofile(written)
    }


@pytest.mark.parametrize(
    "fields",
    [
        {"msgstr": ""},
        {"msgstr": "<b>%(name)s</b> gewinnt", "flags": ["fuzzy"]},
        {"msgstr": "<b>%(Name)s</b> gewinnt"},
        {"msgstr": "<b>%(name)s gewinnt"},
        {"msgstr": "<b>%(name)s</b> gewinnt 100 %"},
    ],
)
def test_control_a_faulty_entry_is_found(fields):
    assert fault(polib.POEntry(msgid="<b>%(name)s</b> wins", **fields))


def test_a_wheel_carries_the_compiled_catalogues(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    carried = set(ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    assert {f"accordion_site/locale/{each}/LC_MESSAGES/django.mo" for each in LOCALES} <= carried
