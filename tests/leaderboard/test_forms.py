"""The groups' and moderators' forms, sent twice and sent after the session has ended."""

import pytest
from django.urls import reverse

from accounts.models import Group, Membership
from leaderboard.moderation import decisions
from leaderboard.moderation.models import Decision, Flag, Report
from tests.forms.browser import Browser
from tests.leaderboard.builders import account, group_of, moderator, score, words

NAMES = [
    "rename",
    "new-link",
    "remove",
    "hand-over",
    "delete",
    "leave",
    "join",
    "report",
    "void",
    "ban",
    "rename-player",
    "reverse",
]


@pytest.fixture(params=NAMES)
def form(request):
    """The page, the form's address, what is typed, and what the outcome says."""
    moderator("ada")
    entry, own, other = score("bob", 3), group_of("ada", "bob"), group_of("bob", "ada")
    member, cyd = own.memberships.get(user=entry.user).pk, account("cyd")
    banning = decisions.ban(account("ada"), account("dee").pk)
    group, player = f"/groups/{own.code}/", reverse("admin:moderate-player", args=[entry.user_id])
    log = reverse("admin:leaderboard_decision_changelist")
    return {
        "rename": (f"{group}settings/", f"{group}rename/", {"name": "Ours"}, "is renamed"),
        "new-link": (group, f"{group}new-link/", {}, "a new link"),
        "remove": (f"{group}members/{member}/remove/", None, {}, "out of the group"),
        "hand-over": (f"{group}members/{member}/hand-over/", None, {}, "is handed over"),
        "delete": (f"{group}settings/", f"{group}delete/", {}, "is deleted"),
        "leave": (f"/groups/{other.code}/", f"/groups/{other.code}/leave/", {}, "have left"),
        "join": (f"/join/{group_of(cyd.username).invitation}/", None, {}, "have joined"),
        "report": ("/players/cyd/", "/players/cyd/report/", {"reason": "Rude"}, "will look"),
        "void": (player, reverse("admin:decide-result", args=[entry.pk]), {"kind": "void"}, "Void"),
        "ban": (player, f"{player}decide/", {"kind": "ban"}, "Banned bob."),
        "rename-player": (player, f"{player}decide/", {"kind": "rename", "name": "rob"}, "Renamed"),
        "reverse": (log, f"{log}{banning.pk}/reverse/", {}, "Reversed: Banned dee."),
    }[request.param]


def stored():
    models = (Group, Membership, Decision, Report)
    return [list(model.objects.order_by("pk").values()) for model in models]


def signed_in(browser):
    browser.force_login(account("ada"))
    return browser


def test_a_second_tap_changes_nothing_and_reports_no_failure(form):
    page, action, typed, _ = form
    browser = signed_in(Browser())
    filled = browser.fill(page, action, **typed)
    browser.twin().send(filled)
    once = stored()
    reply = browser.send(filled, follow=True)
    assert reply.status_code == 200
    assert {message.level_tag for message in reply.context["messages"]} <= {"success"}
    assert stored() == once


def test_after_signing_out_nothing_is_done_until_it_is_sent_again(form):
    page, action, typed, said = form
    browser, before = signed_in(Browser()), stored()
    filled = browser.fill(page, action, **typed)
    assert (
        browser.sign_out().send(filled).url == reverse("account_login") + f"?next={page}%23unsent"
    )
    assert stored() == before
    again = signed_in(browser).fill(page, action, **typed)
    assert said in words(browser.send(again, follow=True))
    assert stored() != before


def test_a_stale_decision_undoes_no_colleagues():
    moderator("ada")
    colleague, entry = account("cyd"), score("bob", 3)
    colleague.is_superuser = True
    Flag.objects.create(entry=entry)
    browser, page = signed_in(Browser()), reverse("admin:moderate-player", args=[entry.user_id])
    clear = browser.fill(page, reverse("admin:decide-result", args=[entry.pk]), kind="clear")
    rename = browser.fill(page, f"{page}decide/", kind="rename", name="Mine")
    decisions.void(colleague, entry)
    decisions.rename(colleague, entry.user_id, "Theirs")

    for form in (clear, rename):
        assert "Somebody changed" in words(browser.send(form, follow=True))
    assert (Flag.objects.get().state, Flag.objects.get().entry.user.username) == ("void", "Theirs")
