from datetime import timedelta

import pytest
from django.contrib.auth import get_user_model
from django.urls import reverse
from playwright.sync_api import expect

from game.play.games import open_contest
from leaderboard import upkeep
from leaderboard.moderation import decisions
from leaderboard.moderation.models import Flag
from tests.browser.table import Table, resume
from tests.helpers import NOON, make_daily, play_daily, play_until_stuck
from tests.leaderboard.builders import account, board_url, group_of, score


@pytest.fixture
def daily(live_server, time_machine):
    time_machine.move_to(NOON)
    return make_daily(seed="boards")


def test_an_open_board_shows_a_new_result_by_itself(phone, daily, sign_in):
    score("ada", 5)
    sign_in(phone, account("ada"))
    phone.goto("/leaderboard/")
    expect(phone.locator(".board-own")).to_contain_text("1st of 1")
    score("bea", 2)
    expect(phone.locator(".board-own")).to_contain_text("2nd of 2")
    expect(phone.get_by_role("link", name="bea").first).to_be_visible()


def test_a_board_says_live_only_while_it_refreshes_and_keeps_an_opened_list(phone, daily, sign_in):
    group = group_of("ada", *(f"absent-{letter}" for letter in "abcdefghjkmnpq"))
    score("ada", 5)
    sign_in(phone, account("ada"))
    phone.goto(board_url(group=group.code))
    assert phone.locator(".listings tbody tr").bounding_box()["y"] < 400
    phone.get_by_text("and 2 more").click()
    phone.context.set_offline(True)
    expect(phone.get_by_text("Not updating")).to_be_visible()
    expect(phone.get_by_text("Live")).to_be_hidden()
    phone.context.set_offline(False)
    expect(phone.get_by_text("Live")).to_be_visible()
    expect(phone.get_by_text("absent-q")).to_be_visible()


def test_a_guest_plays_accepts_an_invitation_signs_up_and_is_on_both_boards(phone, daily):
    group = group_of("ada")
    table = Table(phone)
    table.play(*daily.deal.solution[:2])
    table.saved(2)
    phone.goto(reverse("invitation", args=[group.invitation]))
    phone.get_by_role("button", name="Sign up and join").click()
    phone.get_by_label("Name").fill("Newcomer")
    phone.get_by_label("Password", exact=True).fill("a long walk by the sea")
    phone.get_by_label("Password", exact=True).press("Enter")
    expect(phone.get_by_text("You have joined Friends.")).to_be_visible()
    for url in (board_url(), board_url(group=group.code)):
        phone.goto(url)
        expect(phone.get_by_role("row", name="Newcomer")).to_contain_text("50")


def test_an_owner_copies_the_link_and_is_asked_before_removing(
    phone, daily, sign_in, check_accessibility
):
    group = group_of("ada", "W" * 30)
    sign_in(phone, account("ada"))
    phone.goto(reverse("group", args=[group.code]))
    phone.get_by_role("button", name="Copy").click()
    expect(phone.locator("#invitation-status")).to_contain_text("cop", ignore_case=True)
    phone.get_by_text("Manage").click()
    phone.get_by_role("link", name="Remove").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text(f"Remove {'W' * 30}?")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    check_accessibility(phone)
    assert group.memberships.count() == 2
    phone.get_by_role("button", name="Remove").dblclick()
    expect(phone.get_by_text("They are out of the group")).to_be_visible()
    assert group.memberships.count() == 1


def test_an_ending_shows_the_rank_and_then_the_group_below_its_buttons(phone, daily, sign_in):
    group_of("ada", "bea")
    resume(phone, sign_in, play_until_stuck(open_contest(account("ada").player, daily)))
    expect(phone.locator(".ending-rank")).to_contain_text("You are 1st of 1")
    expect(phone.locator("#ending-boards")).to_contain_text("Yet to play: bea")


def test_boards_groups_and_moderation_pass_axe_and_fit_a_phone(
    phone, daily, sign_in, check_accessibility, time_machine
):
    admin = get_user_model().objects.create_superuser("W" * 30)
    group = group_of("ada", admin.username, name="W" * 40)
    entries = [play_daily(account(name).player, daily, 45).entry for name in ("ada", "bea")]
    Flag.objects.create(entry=entries[1], reason="Too quick.")
    decisions.report_name(admin.pk, account("bea"), "Rude")
    decisions.ban(admin, account("cy").pk)
    upkeep.recount_changed_results()
    time_machine.move_to(NOON + timedelta(days=1))
    sign_in(phone, admin)
    for url in (
        *(board_url(span, daily.date) for span in ("daily", "week", "all-time")),
        reverse("result-replay", args=[daily.date, "classic", "ada"]),
        *(reverse("profile", args=[name]) for name in ("ada", admin.username)),
        board_url(day=daily.date, group=group.code),
        reverse("groups"),
        reverse("group", args=[group.code]),
        reverse("admin:leaderboard_flag_changelist"),
        reverse("admin:leaderboard_decision_changelist"),
        reverse("admin:moderate-player", args=[entries[1].user_id]),
        reverse("admin:moderate-replay", args=[entries[1].pk]),
        reverse("admin:accounts_user_changelist"),
        reverse("admin:accounts_user_change", args=[entries[1].user_id]),
        reverse("admin:accounts_user_grant"),
    ):
        assert phone.goto(url).ok, url
        assert phone.evaluate("document.documentElement.scrollWidth") == 360, url
        check_accessibility(phone)
