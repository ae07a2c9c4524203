"""A code works once, so its form must not fail at a second tap or in a second tab."""

from tests.accounts.pages import sign_in, signed_in_as
from tests.accounts.ways_in import ADD_APP, CHECK, add_app, code_of
from tests.submissions.browser import Browser


def test_adding_an_app_twice_keeps_the_session_that_the_first_reply_held(browser_of_ann):
    secret = browser_of_ann.get(ADD_APP).context["form"].secret
    form = browser_of_ann.fill(ADD_APP, code=code_of(secret))
    browser_of_ann.twin().send(form)
    assert browser_of_ann.send(form).url == "/accounts/factors/codes/"
    assert signed_in_as(browser_of_ann) == "ann"


def test_a_code_sent_twice_or_from_two_tabs_signs_in(ann, client):
    sign_in(client, "ann")
    code = code_of(add_app(client))
    browser = Browser().sign_in("ann")
    form, other_tab = browser.fill(CHECK, code=code), browser.fill(CHECK, code=code)
    browser.twin().send(form)
    browser.send(form)
    assert signed_in_as(browser) == "ann"
    assert browser.send(other_tab).url == "/"
