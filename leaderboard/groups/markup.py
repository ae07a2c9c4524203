"""A group's long lists as HTML. For 200 members, a template takes most of the page's time."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from leaderboard.groups.models import Group


def names_html(names: Iterable[str]) -> SafeString:
    return SafeString(", ".join(f"<bdi>{escape(name)}</bdi>" for name in names))


class Controls:
    """The owner's links beside each member. Their words and addresses are looked up only once."""

    def __init__(self, group: Group) -> None:
        self._manage, self._member = escape(_("Manage")), escape(_("member %(number)s"))
        self._hand_over = _link(group, "hand-over-group", "", _("Hand the group over"))
        self._remove = _link(group, "remove-member", " danger", _("Remove"))

    def html(self, number: int, membership_id: int, *, is_banned: bool) -> SafeString:
        links = [self._remove] if is_banned else [self._hand_over, self._remove]
        buttons = " ".join(f"{before}{membership_id:d}{after}" for before, after in links)
        whose = f'<span class="visually-hidden"> {self._member % {"number": number}}</span>'
        return SafeString(
            f'<details class="small manage"><summary>{self._manage}{whose}</summary>'
            f'<p class="cluster confirm">{buttons}</p></details>'
        )


def _link(group: Group, route: str, look: str, text: str) -> tuple[str, str]:
    """Its HTML before and after a membership's id."""
    before, _zero, after = reverse(route, args=[group.code, 0]).rpartition("0")
    return (
        format_html('<a class="button small{}" href="{}', look, before),
        format_html('{}">{}</a>', after, text),
    )
