"""Players meet none of the code's own terms. docs/languages.md says what to write instead."""

import re

import polib

from tests.languages.test_catalogues import LOCALES, catalogue

TERMS = re.compile(
    r"\b(slid(e|es|ing)|leap(s|ing)?|sweep\w*|solver|boards?|contests?|entry|entries|seasons?"
    r"|positions?|stranded|void(ed)?|piles cleared)\b",
    re.IGNORECASE,
)
MARKUP = re.compile(r"%\(\w+\)|{\w*}|<[^>]*>")
# Only a program can make the requests that these refuse, and a stored reason cannot be reworded.
EXEMPT = (
    "A sweeper is a rank",
    "The position must be a whole number",
    "There is no other position",
    "The first %(moves)s moves are, move for move",
)


def test_no_word_for_players_is_a_term_of_the_code():
    found = [
        entry.msgid
        for entry in polib.pofile(catalogue(LOCALES[0]))
        if TERMS.search(MARKUP.sub("", entry.msgid)) and not entry.msgid.startswith(EXEMPT)
    ]
    assert found == []
