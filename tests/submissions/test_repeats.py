import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext
from knox.models import AuthToken

from accordion_site.submissions import repeats
from accordion_site.submissions.models import Submission
from accordion_site.submissions.replies import Seal
from accounts import credentials
from accounts.models import User
from game.deals.days import today
from game.deals.models import Daily
from game.play.models import Game
from leaderboard.groups.models import Group
from tests.accounts.pages import PASSWORD, signed_in_as
from tests.helpers import make_daily
from tests.submissions.browser import Browser, Form


def said(response):
    return [(message.level_tag, str(message)) for message in response.context["messages"]]


@pytest.mark.parametrize("first_reply_arrives", [True, False])
def test_a_group_is_started_once(browser_of_ann, first_reply_arrives):
    form = browser_of_ann.fill("/groups/", name="Aces")
    first = (browser_of_ann if first_reply_arrives else browser_of_ann.twin()).send(form)
    assert browser_of_ann.send(form)["Location"] == first["Location"]
    assert Group.objects.count() == 1


def test_a_swap_is_made_once_and_reported_as_made(browser_of_ann):
    one, two = (make_daily(today() + timedelta(days=ahead)) for ahead in (2, 3))
    page = f"/admin/calendar/{one.date}/classic/"
    form = Form(f"{page}swap/", browser_of_ann.fill(page, f"{page}title/").fields)
    first = browser_of_ann.send(form, follow=True)
    assert said(browser_of_ann.send(form, follow=True)) == said(first)
    assert [level for level, _ in said(first)] == ["success"]
    assert Daily.objects.get(date=one.date).deal == two.deal


def test_a_second_tap_on_sign_up_is_signed_in_with_the_guests_game():
    browser, daily = Browser(), make_daily()
    act = f"/daily/{daily.date}/classic/act/"
    browser.send(browser.fill("/", act, move=str(daily.deal.solution[0])))
    form = browser.fill("/accounts/signup/", username="bob", password1=PASSWORD)
    browser.twin().send(form)
    for _ in range(2):
        assert browser.send(form)["Location"] == "/"
        assert signed_in_as(browser) == "bob"
    assert Game.objects.get().player.user == User.objects.get()


def test_a_reload_shows_the_same_token_which_is_not_stored(browser_of_ann, clock):
    form = browser_of_ann.fill("/accounts/tokens/")
    token = browser_of_ann.send(form).context["created"]
    clock.shift(timedelta(hours=1))
    assert token in browser_of_ann.send(form).text
    assert AuthToken.objects.count() == 1
    assert not any(token.encode() in bytes(kept.reply) for kept in Submission.objects.all())
    assert token not in browser_of_ann.sign_out().send(form, follow=True).text


def test_a_lost_reply_is_given_again_much_later(browser_of_ann, clock):
    form = browser_of_ann.fill("/groups/", name="Aces")
    browser_of_ann.twin().send(form)
    clock.shift(timedelta(hours=1))
    browser_of_ann.send(form)
    assert Group.objects.count() == 1


def test_going_back_later_and_pressing_again_is_meant(browser_of_ann, clock):
    form = browser_of_ann.fill("/groups/", name="Aces")
    browser_of_ann.send(form)
    clock.shift(timedelta(minutes=1))
    browser_of_ann.send(form)
    assert Group.objects.count() == 2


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


def test_a_move_is_not_recorded():
    browser, daily = Browser(), make_daily()
    form = browser.fill("/", f"/daily/{daily.date}/classic/act/", move=str(daily.deal.solution[0]))
    with CaptureQueriesContext(connection) as queries:
        assert browser.send(form).status_code == 302
    assert not any("submission" in query["sql"] for query in queries)


def test_files_tell_submissions_apart_and_stay_readable():
    def fingerprint(content):
        request = RequestFactory().post("/", {"file": SimpleUploadedFile("a.csv", content)})
        seal = Seal(request)
        assert request.FILES["file"].read() == content
        return seal.fingerprint

    assert fingerprint(b"one") == fingerprint(b"one") != fingerprint(b"two")


def test_replies_are_dropped_after_a_day(browser_of_ann, clock):
    clock.shift(timedelta(hours=25))
    browser_of_ann.send(browser_of_ann.fill("/accounts/tokens/"))
    assert Submission.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_repeat_of_one_that_still_runs_is_sent_round_again(browser_of_ann, monkeypatch, clock):
    running, may_finish, create = threading.Event(), threading.Event(), credentials.create_token

    def create_slowly(user):
        running.set()
        assert may_finish.wait(60)
        return create(user)

    def send_first():
        try:
            return browser_of_ann.twin().send(form)
        finally:
            connection.close()

    monkeypatch.setattr(credentials, "create_token", create_slowly)
    form = browser_of_ann.fill("/accounts/tokens/")
    with ThreadPoolExecutor() as pool:
        first = pool.submit(send_first)
        assert running.wait(60)
        early = browser_of_ann.send(form)
        clock.shift(repeats.REDIRECTING)
        late = browser_of_ann.send(form)
        may_finish.set()
    assert (early.status_code, early["Location"], late.status_code) == (307, form.action, 503)
    assert browser_of_ann.send(form).content == first.result().content
    assert AuthToken.objects.count() == 1


def test_one_whose_process_died_can_be_sent_again(browser_of_ann, clock):
    form = browser_of_ann.fill("/accounts/tokens/")
    sent = RequestFactory().post(form.action, form.fields)
    Submission.objects.create(fingerprint=Seal(sent).fingerprint)
    clock.shift(repeats.ABANDONED)
    assert browser_of_ann.send(form).context["created"]
    assert Submission.objects.get(fingerprint=Seal(sent).fingerprint).reply
