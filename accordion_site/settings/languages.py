"""The languages that players are spoken to in. docs/languages.md says how to add one."""

from pathlib import Path

LANGUAGE_CODE = "en"
# Each is named in itself, so that it can be found from any other.
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("es", "Español")]
# Nothing sets it. Under the usual name, another Django site on this host would choose for us.
LANGUAGE_COOKIE_NAME = "accordion_language"
LOCALE_PATHS = [Path(__file__).resolve().parents[1] / "locale"]

# These are the same for every reader: they are for staff or for programs, or have no words.
ENGLISH_PATHS = (
    "/admin/",
    "/api/v1/schema/",
    "/clock/",
    "/logo/",
    "/races/live/",
    "/robots.txt",
    "/sitemap.xml",
)
