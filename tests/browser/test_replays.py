"""The pages that borrow the review's replay. test_review.py tests the replay itself."""

from datetime import timedelta

from django.contrib.auth import get_user_model
from django.urls import reverse
from playwright.sync_api import expect

from tests.helpers import NOON, make_daily, make_player, play_daily


def test_a_result_steps_offline_for_the_public_a_moderator_and_a_curator(
    phone, sign_in, time_machine
):
    time_machine.move_to(NOON, tick=False)
    daily = make_daily(seed=1)
    entry = play_daily(make_player("ada"), daily, 45).entry
    time_machine.move_to(NOON + timedelta(days=2))
    sign_in(phone, get_user_model().objects.create_superuser("boss"))
    for url in (
        reverse("result-replay", args=[daily.date, "classic", "ada"]),
        reverse("admin:moderate-replay", args=[entry.pk]),
        reverse("admin:deal", args=[daily.deal.pk]),
    ):
        phone.goto(url)
        phone.context.set_offline(True)
        phone.get_by_role("link", name="Next move").tap()
        expect(phone.locator("#replay .pile")).to_have_count(51)
        expect(phone.get_by_text("Move 2 of")).to_be_visible()
        phone.context.set_offline(False)
