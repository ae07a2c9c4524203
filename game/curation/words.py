"""A day's title and note. They belong to the day, whichever deal it has, and when it has none."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from game.deals.models import Daily, PendingTitle

Edits = dict[str, str]
"""New text for the title, the note, both or neither. Empty text deletes."""


class Words(NamedTuple):
    title: str = ""
    note: str = ""

    def edited(self, edits: Edits) -> "Words":
        return self._replace(**edits)

    def changes_to(self, new: "Words") -> str:
        """Each change as a sentence, with the text before and after."""
        return " ".join(
            _describe(name, was, now)
            for name, was, now in zip(self._fields, self, new, strict=True)
            if was != now
        )


def _describe(name: str, was: str, now: str) -> str:
    if not was:
        return f"Adds the {name} “{now}”."
    return f"Changes the {name} from “{was}” to “{now}”." if now else f"Deletes the {name} “{was}”."


def words_by_day(days: Collection[date]) -> dict[tuple[date, str], Words]:
    """The titles and notes of these days, by date and level."""
    columns = ("date", "level", "title", "note")
    dailies = Daily.objects.filter(date__in=days).values_list(*columns)
    found = dailies.union(PendingTitle.objects.filter(date__in=days).values_list(*columns))
    return {(day, level): Words(title, note) for day, level, title, note in found if title or note}


def words_of(day: date, level: str) -> Words:
    return words_by_day([day]).get((day, level), Words())
