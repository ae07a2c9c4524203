from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session

from accounts.models import Group, User
from common.models import FormKey
from game.deals.days import today
from game.deals.models import Daily
from game.play.models import Player
from tests.accounts.pages import PASSWORD, signed_in_as
from tests.forms.browser import Browser
from tests.helpers import make_daily


def sign_in_there(browser, response, name="ann"):
    """Sign in on the page that the response leads to, and go where that leads."""
    form = browser.fill(response["Location"], "/accounts/login/", login=name, password=PASSWORD)
    return browser.send(form, follow=True)


def test_deleting_my_account_after_signing_out_deletes_nobody(browser_of_ann):
    form, daily = browser_of_ann.fill("/accounts/delete/", password=PASSWORD), make_daily()
    act = f"/daily/{daily.date}/classic/act/"
    browser_of_ann.sign_out()
    browser_of_ann.send(browser_of_ann.fill("/", act, move=str(daily.deal.solution[0])))
    response = browser_of_ann.send(form)
    assert response["Location"] == "/accounts/login/?next=/accounts/delete/%23unsent"
    assert "You were signed out" in browser_of_ann.get(response["Location"]).text
    assert (User.objects.count(), Player.objects.filter(user=None).count()) == (1, 1)
    assert PASSWORD not in str([session.get_decoded() for session in Session.objects.all()])


@pytest.mark.parametrize(
    "end",
    [Browser.sign_out, lambda _: Session.objects.all().delete(), lambda b: b.cookies.clear()],
    ids=["signed out", "expired", "cookies cleared"],
)
def test_a_curator_signs_in_and_has_their_page_back(browser_of_ann, end):
    page = f"/admin/calendar/{make_daily(today() + timedelta(days=2)).date}/classic/"
    form = browser_of_ann.fill(page, f"{page}title/", title="Fête <b>", note="")
    end(browser_of_ann)
    back = sign_in_there(browser_of_ann, browser_of_ann.send(form))
    assert (back.request["PATH_INFO"], Daily.objects.get().title) == (page, "")
    assert back.redirect_chain[-1][0] == f"{page}#unsent"


def test_a_form_never_acts_for_whoever_else_signs_in(browser_of_ann):
    User.objects.create_user("bob", password=PASSWORD)
    form = browser_of_ann.fill("/groups/", name="Private words")
    back = sign_in_there(browser_of_ann, browser_of_ann.sign_out().send(form), "bob")
    assert "Private words" not in back.text
    refused = browser_of_ann.send(form)
    assert (refused.status_code, Group.objects.count()) == (403, 0)
    assert "another account" in refused.text


def test_signing_out_and_in_again_elsewhere_leads_back_to_the_form(browser_of_ann):
    form = browser_of_ann.fill("/groups/", name="Aces")
    back = browser_of_ann.sign_out().sign_in("ann").send(form, follow=True)
    assert back.redirect_chain == [("/groups/#unsent", 302)]
    assert "your form was not sent" in back.text
    assert not Group.objects.exists()


def test_a_form_that_comes_with_no_cookies_stores_nothing(browser_of_ann):
    form = browser_of_ann.fill("/groups/", name="x" * 15_000)
    Session.objects.all().delete()
    assert Browser().send(form).status_code == 302
    assert (Session.objects.count(), FormKey.objects.count()) == (0, 0)


def test_signing_in_from_a_second_tab_goes_on(ann):
    browser = Browser()
    form = browser.fill("/accounts/login/?next=/groups/", "/accounts/login/", login="ann")
    assert browser.sign_in("ann").send(form)["Location"] == "/groups/"
    assert signed_in_as(browser) == "ann"


def test_signing_out_from_a_second_tab_goes_on(browser_of_ann):
    form = browser_of_ann.fill("/accounts/logout/")
    assert browser_of_ann.sign_out().send(form)["Location"] == "/"


def test_htmx_is_sent_to_sign_in_as_a_whole_page(browser_of_ann):
    form = browser_of_ann.fill("/groups/", name="Aces")
    response = browser_of_ann.sign_out().send(form, headers={"HX-Request": "true"})
    assert response["HX-Redirect"] == "/accounts/login/?next=/groups/%23unsent"


def test_another_site_cannot_send_a_form(browser_of_ann):
    form = Browser().fill("/preferences/", theme="dark")
    assert browser_of_ann.send(form, headers={"Origin": "https://example.com"}).status_code == 403
    assert not Player.objects.exists()


def test_without_cookies_a_guest_is_told_that_they_are_needed():
    assert "allow cookies" in Browser().send(Browser().fill("/preferences/")).text
