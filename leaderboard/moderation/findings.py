"""What a fair-play check found. It is stored in English, as moderators read it.

A player reads it in their own language, so a stored sentence is recognised and said anew. Never
reword or drop a sentence here: flags that hold it would be left in English.
"""

import re
from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext, gettext_noop

TOO_FAST = gettext_noop(
    "The first %(moves)s moves were made within %(seconds)s seconds, which is faster than a person"
    " can move."
)
COPIED = gettext_noop(
    "The first %(moves)s moves are, move for move, the line that the site's solver prints for this"
    " deal."
)
# No check finds these now, but a flag lasts as long as its result.
_ALL_TOO_FAST = gettext_noop(
    "All %(moves)s moves were made within %(seconds)s seconds, which is faster than a person can"
    " move."
)
_FOLLOWED_HINTS = gettext_noop(
    "In the opening, %(moves)s moves in a row were the very hints that another player or window had"
    " already been given for this daily."
)


def in_readers_language(reason: str) -> str:
    for sentence in (TOO_FAST, COPIED, _ALL_TOO_FAST, _FOLLOWED_HINTS):
        pattern = re.sub(r"%\\\((\w+)\\\)s", r"(?P<\1>[0-9]+(?:[.][0-9]+)?)", re.escape(sentence))
        if found := re.search(pattern, reason):
            figures = {name: number_format(Decimal(n)) for name, n in found.groupdict().items()}
            reason = reason.replace(found[0], gettext(sentence) % figures)
    return reason
