from datetime import timedelta

import pytest
from django.test import Client
from knox.models import AuthToken

from accounts import credentials
from accounts.models import Group, User
from common.models import FormKey
from common.tasks import delete_expired
from game.deals.days import today
from game.deals.models import Daily
from game.play.models import Game
from tests.accounts.pages import PASSWORD, sign_in
from tests.accounts.ways_in import ADD_APP, CHECK, add_app, code_of
from tests.forms.browser import Browser, Form
from tests.helpers import make_daily
from tests.leaderboard.test_locks import race


def said(response):
    return [(message.level_tag, str(message)) for message in response.context["messages"]]


@pytest.mark.parametrize("first_reply_arrives", [True, False])
def test_a_group_is_started_once(browser_of_ann, first_reply_arrives):
    form = browser_of_ann.fill("/groups/", name="Aces")
    first = (browser_of_ann if first_reply_arrives else browser_of_ann.twin()).send(form)
    assert browser_of_ann.send(form)["Location"] == first["Location"]
    assert Group.objects.count() == 1


def test_a_swap_is_made_once_and_is_not_called_a_conflict(browser_of_ann):
    one, two = (make_daily(today() + timedelta(days=ahead)) for ahead in (2, 3))
    page = f"/admin/calendar/{one.date}/classic/"
    form = Form(f"{page}swap/", browser_of_ann.fill(page, f"{page}title/").fields)
    assert [level for level, _ in said(browser_of_ann.send(form, follow=True))] == ["success"]
    assert said(browser_of_ann.send(form, follow=True)) == []
    assert Daily.objects.get(date=one.date).deal == two.deal


def guest_with_a_game():
    browser, daily = Browser(), make_daily()
    act = f"/daily/{daily.date}/classic/act/"
    browser.send(browser.fill("/", act, move=str(daily.deal.solution[0])))
    return browser


@pytest.mark.parametrize("name", ["bob", "edited"])
@pytest.mark.parametrize("visitor", [Browser, guest_with_a_game])
def test_a_sign_up_whose_reply_was_lost_makes_one_account_and_offers_sign_in(visitor, name):
    browser = visitor()
    form = browser.fill("/accounts/signup/", username="bob", password1=PASSWORD)
    browser.twin().send(form)
    form.fields["username"] = name
    page = browser.send(form, follow=True)
    assert page.request["PATH_INFO"] == "/accounts/login/"
    assert "Your account is made" in page.text
    assert User.objects.get().username == "bob"


def test_after_a_sign_in_whose_reply_was_lost_the_next_page_says_where_the_games_are(ann):
    browser, as_a_page = guest_with_a_game(), {"Accept": "text/html"}
    browser.twin().sign_in("ann")
    assert Game.objects.get().player.user == ann
    assert "your games are in it" in browser.get("/", headers=as_a_page).text
    assert "your games are in it" not in browser.get("/", headers=as_a_page).text


def test_a_sign_up_that_is_sent_again_after_back_is_not_told_that_its_name_is_taken():
    browser = guest_with_a_game()
    form = browser.fill("/accounts/signup/", username="bob", password1=PASSWORD)
    browser.twin().send(form)
    form.fields["form_key"] = "new after Back"
    assert "your games are in it" in browser.send(form, follow=True).text


def test_a_second_step_whose_reply_was_lost_says_where_the_games_are(ann):
    own = Client()
    sign_in(own, "ann")
    secret = add_app(own)
    browser = guest_with_a_game().sign_in("ann")
    form = browser.fill(CHECK, code=code_of(secret))
    browser.twin().send(form)
    assert Game.objects.get().player.user == ann
    assert "your games are in it" in browser.send(form, follow=True).text


@pytest.mark.parametrize("page", [ADD_APP, "/accounts/password/"])
def test_a_change_that_ended_the_session_is_not_called_undone(ann, page):
    browser = Browser().sign_in("ann")
    code = code_of(browser.get(ADD_APP).context["form"].secret)
    form = browser.fill(page, code=code, password=PASSWORD, new_password="eight of hearts")
    browser.twin().send(form)
    assert "That was saved" in browser.send(form, follow=True).text


def test_a_reload_makes_no_second_token(browser_of_ann):
    form = browser_of_ann.fill("/accounts/tokens/")
    token = browser_of_ann.send(form).context["created"]
    again = browser_of_ann.send(form).text
    assert "is made already" in again
    assert token not in again
    assert AuthToken.objects.count() == 1


def test_the_same_form_with_another_name_starts_another_group(browser_of_ann):
    form = browser_of_ann.fill("/groups/", name="Aces")
    browser_of_ann.send(form)
    form.fields["name"] = "Kings"
    browser_of_ann.send(form)
    assert Group.objects.count() == 2


def test_a_new_guest_whose_reply_was_lost_gets_a_race_of_their_own():
    browser = Browser()
    form = browser.fill("/races/", do="host", level="sprint", rounds=1, seconds=60, name="Sam")
    browser.twin().send(form)
    first = browser.send(form).url
    assert browser.get(first).context["racer"].nickname == "Sam"
    assert browser.send(form).url == first


def test_a_change_can_be_made_undone_and_made_again_from_one_page(browser_of_ann, ann):
    form = browser_of_ann.fill("/accounts/email/", password=PASSWORD)
    for email in ["a@example.com", "b@example.com", "a@example.com"]:
        form.fields["email"] = email
        browser_of_ann.send(form)
        assert User.objects.get().email == email


def test_a_failed_sign_in_is_tried_afresh(ann):
    browser = Browser()
    form = browser.fill("/accounts/login/", login="ann", password="two of hearts")
    assert browser.send(form).status_code == 200
    credentials.set_password(ann, "two of hearts")
    assert browser.send(form).status_code == 302


def test_keys_are_dropped_after_a_day(browser_of_ann, clock):
    for _ in range(2):
        clock.shift(timedelta(hours=25))
        browser_of_ann.send(browser_of_ann.fill("/accounts/tokens/"))
        delete_expired()
        assert FormKey.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_repeat_waits_for_the_first_that_still_runs(browser_of_ann):
    form = browser_of_ann.fill("/groups/", name="Aces")
    _, second = race(*[lambda: browser_of_ann.twin().send(form)] * 2)
    assert second.url == f"/groups/{Group.objects.get().code}/"
