"""A test client that sends forms as a browser does: the page's own, with the CSRF check on."""

import copy
from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.test import Client

from tests.accounts.pages import PASSWORD


@dataclass
class Form:
    action: str
    fields: dict = field(default_factory=dict)


class Forms(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.page, self.found = response.wsgi_request.get_full_path(), []
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.found.append(Form(attrs.get("action") or self.page))
        elif tag == "input" and attrs.get("type") == "hidden":
            self.found[-1].fields[attrs["name"]] = attrs.get("value", "")
        elif tag == "select":
            self.menu = attrs["name"]
        elif tag == "option" and attrs.get("value"):
            self.found[-1].fields.setdefault(self.menu, attrs["value"])


class Browser(Client):
    def __init__(self):
        super().__init__(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})

    def fill(self, page, action=None, **typed):
        forms = Forms(self.get(page, follow=True)).found
        form = next(
            form
            for form in forms
            if form.action == (action or page) and "csrfmiddlewaretoken" in form.fields
        )
        return Form(form.action, form.fields | typed)

    def send(self, form, **extra):
        return self.post(form.action, form.fields, **extra)

    def twin(self):
        """The same browser, but what it is sent never arrives here."""
        twin = Browser()
        twin.cookies = copy.deepcopy(self.cookies)
        return twin

    def sign_in(self, name):
        self.send(self.fill("/accounts/login/", login=name, password=PASSWORD))
        return self

    def sign_out(self):
        self.send(self.fill("/accounts/logout/"))
        return self
