"""Which board a page shows, and the links from it to the others."""

from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Group
from game.rules import DAILY_LEVELS, Level

SPANS = {"day": _("Day"), "week": _("Week"), "month": _("Month"), "all-time": _("All time")}


class Link(NamedTuple):
    label: str
    url: str
    current: bool


@dataclass(frozen=True)
class Address:
    span: str
    day: date
    level: Level
    group: Group | None

    def url(self, page: int = 1) -> str:
        query: dict[str, str | int] = {"group": self.group.code} if self.group else {}
        if page > 1:
            query["page"] = page
        if self.span == "day":
            return reverse("daily-board", args=[self.day, self.level], query=query)
        if self.span == "all-time":
            return reverse("all-time-board", args=[self.level], query=query)
        return reverse(f"{self.span}-board", args=[self.day, self.level], query=query)

    def spans(self) -> list[Link]:
        return [self._link(str(label), replace(self, span=span)) for span, label in SPANS.items()]

    def levels(self) -> list[Link]:
        return [self._link(level.label, replace(self, level=level)) for level in DAILY_LEVELS]

    def audiences(self, groups: list[Group]) -> list[Link]:
        return [
            self._link(group.name if group else str(_("Everyone")), replace(self, group=group))
            for group in [None, *groups]
        ]

    def _link(self, label: str, other: "Address") -> Link:
        # A group has no season before its first day, so such a link leads to its first.
        if other.group and other.span != "day":
            other = replace(other, day=max(other.day, other.group.first_day))
        return Link(label, other.url(), replace(other, day=self.day) == self)
