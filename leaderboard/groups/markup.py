"""A group's long lists as HTML. For 200 members, a template takes most of the page's time."""

from collections.abc import Iterable
from urllib.parse import quote

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.groups import Member
from accounts.models import Group
from leaderboard.boards.addresses import url_up_to_name


def names_html(names: Iterable[str]) -> SafeString:
    return SafeString(", ".join(f"<bdi>{escape(name)}</bdi>" for name in names))


def members_html(
    group: Group, members: Iterable[Member], owner_id: int | None, reader_id: int | None
) -> SafeString:
    """The items of a list. The owner gets controls beside everyone else."""
    profiles = escape(url_up_to_name("profile"))
    controls = _Controls(group) if reader_id == owner_id else None
    banned = format_html('<span class="muted">{}</span>', _("A banned player"))
    owner = format_html(' <span class="badge warning">{}</span>', _("owner"))
    simulated = format_html(' <span class="badge plain">{}</span>', _("simulated"))
    items = []
    for number, member in enumerate(members, 1):
        link = f'<a href="{profiles}{quote(member.name)}/"><bdi>{escape(member.name)}</bdi></a>'
        player = banned if member.is_banned else link
        player += owner if member.user_id == owner_id else ""
        player += simulated if member.is_simulated else ""
        manage = controls.html(number, member) if controls and member.user_id != owner_id else ""
        items.append(
            f'<li class="cluster spread"><span class="player">{player}</span> {manage}</li>'
        )
    return SafeString("\n".join(items))


class _Controls:
    """The owner's links beside each member. Their words and addresses are looked up only once."""

    def __init__(self, group: Group) -> None:
        self._manage, self._member = escape(_("Manage")), escape(_("member %(number)s"))
        self._hand_over = _link(group, "hand-over-group", "", _("Hand the group over"))
        self._remove = _link(group, "remove-member", " danger", _("Remove"))

    def html(self, number: int, member: Member) -> str:
        links = [self._remove] if member.is_banned else [self._hand_over, self._remove]
        buttons = " ".join(f"{before}{member.membership_id:d}{after}" for before, after in links)
        whose = f'<span class="visually-hidden"> {self._member % {"number": number}}</span>'
        return (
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
