"""An owner starts a league and connects a chat, and a member copies the standings."""

from playwright.sync_api import expect

from common import outbox
from tests.common.web_service import web_service  # noqa: F401
from tests.leaderboard.builders import account, group_of, score


def test_an_owner_starts_a_league_and_connects_a_chat(
    either_page,
    sign_in,
    check_accessibility,
    web_service,  # noqa: F811
):
    page, group = either_page, group_of("ada", "bob")
    score("bob", 2), score("ada", 9)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    sign_in(page, account("ada"))
    page.goto(f"/groups/{group.code}/")
    page.get_by_role("link", name="League, chat and settings").click()
    page.get_by_role("link", name="Start a league").click()
    page.get_by_label("League name").fill("Spring term")
    page.get_by_role("button", name="Save").dblclick()
    page.get_by_role("button", name="Copy the standings").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert "1. bob: 2 points" in page.evaluate("navigator.clipboard.readText()")
    assert group.leagues.count() == 1
    check_accessibility(page)

    page.goto(f"/groups/{group.code}/settings/")
    page.get_by_label("New webhook address").fill(f"{web_service.url}/services/T/B/secret")
    page.get_by_role("button", name="Save and send a test").click()
    expect(page.get_by_text("has not taken the test yet")).to_be_visible()
    outbox.send_waiting()
    expect(page.get_by_text("Slack is taking the group’s posts.")).to_be_visible()
    check_accessibility(page)
    page.go_back()
    expect(page.get_by_label("New webhook address")).to_have_value("")
