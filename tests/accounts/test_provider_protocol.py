"""What providers differ in, and get wrong. A stand-in on loopback answers as each test says."""

import base64
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import jwt
import pytest
from django.test import Client

from tests.accounts.pages import signed_in_as

BASIC, POST = "client_secret_basic", "client_secret_post"
SECRET = "a+b:c%d"
A_MONTH = 30 * 24 * 60 * 60


class Answers(BaseHTTPRequestHandler):
    def do_GET(self):
        is_discovery = self.path == "/.well-known/openid-configuration"
        time.sleep(self.server.delay)
        self.answer(self.server.status if is_discovery else 401, self.server.metadata)

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        basic = base64.b64decode(self.headers.get("Authorization", "").removeprefix("Basic "))
        given = {BASIC: unquote(basic.partition(b":")[2]), POST: form.get("client_secret")}
        if given[self.server.accepts] != SECRET:
            return self.answer(401, {"error": "invalid_client"})
        claims = {name: value for name, value in self.server.claims.items() if value is not None}
        self.answer(200, {"access_token": "unused", "id_token": jwt.encode(claims, "k" * 32)})

    def answer(self, status, content):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def acme(settings):
    with ThreadingHTTPServer(("127.0.0.1", 0), Answers) as server:
        issuer = settings.OIDC_ISSUER = f"http://127.0.0.1:{server.server_port}"
        settings.OIDC_NAME, settings.OIDC_CLIENT_ID = "Acme", "accordion"
        settings.OIDC_CLIENT_SECRET = SECRET
        server.delay, server.status, server.accepts = 0, 200, BASIC
        server.metadata = {
            "issuer": issuer,
            "token_endpoint_auth_methods_supported": [POST, BASIC],
            **{f"{n}_endpoint": f"{issuer}/{n}" for n in ("authorization", "token", "userinfo")},
        }
        server.claims = {"iss": issuer, "aud": "accordion", "sub": "b-1", "exp": time.time() + 600}
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def leave(client, start="login", **form):
    """Gives what the site asks of the provider."""
    there = client.post(f"/accounts/oidc/{start}/", form).context["url"]
    return dict(parse_qsl(urlsplit(there).query))


def come_back(client, asked, **answer):
    return client.get("/accounts/oidc/callback/", {"state": asked["state"], "code": "1", **answer})


def sign_up(client):
    come_back(client, leave(client))
    client.post("/accounts/oidc/signup/", {"username": "Bea"})


def is_confirmed(client):
    return client.get("/accounts/delete/").status_code == 200


@pytest.mark.parametrize("accepts", [BASIC, POST])
def test_the_secret_goes_the_way_that_the_client_takes_and_userinfo_is_not_needed(
    client, acme, accepts
):
    acme.accepts = accepts
    sign_up(client)
    assert signed_in_as(client) == "Bea"


def test_the_way_back_is_the_public_address(client, acme, settings):
    settings.PUBLIC_URL = "https://accordion.example.org"
    assert leave(client)["redirect_uri"] == "https://accordion.example.org/accounts/oidc/callback/"


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("server", {"status": 503}, "503"),
        ("server", {"delay": 1}, "timed out"),
        ("server", {"metadata": []}, "is not an OpenID Connect provider"),
        ("metadata", {"issuer": "https://other.example.org"}, "calls itself https://other"),
        ("metadata", {"issuer": "https://id.example.org/{tenantid}/v2.0"}, "one tenant's address"),
        ("metadata", {"token_endpoint": None}, "token_endpoint"),
        ("metadata", {"token_endpoint_auth_methods_supported": [POST]}, "invalid_client"),
        ("claims", {"iss": "https://other.example.org"}, "Invalid issuer"),
        ("claims", {"aud": "another"}, "Audience"),
        ("claims", {"exp": 1}, "expired"),
        ("claims", {"sub": None}, '"sub" claim'),
    ],
)
def test_a_failure_leads_back_and_its_cause_is_logged(
    client, acme, settings, caplog, part, change, cause
):
    asked = leave(client, next="/races/")
    (vars(acme) if part == "server" else getattr(acme, part)).update(change)
    if acme.delay:
        settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.1
    assert come_back(client, asked).url == "/accounts/login/?next=/races/"
    assert cause in caplog.text


def test_the_providers_own_refusal_is_logged(client, acme, caplog):
    come_back(client, leave(client), error="invalid_scope", error_description="No profile.")
    assert "invalid_scope: No profile." in caplog.text


@pytest.mark.parametrize(("age", "confirms"), [(5, True), (A_MONTH, False), (None, False)])
def test_only_a_fresh_sign_in_there_confirms(client, acme, age, confirms):
    sign_up(Client())
    acme.claims["auth_time"] = time.time() - A_MONTH
    come_back(client, leave(client))
    assert signed_in_as(client) == "Bea"
    assert not is_confirmed(client)
    asked = leave(client, "confirm")
    assert (asked["prompt"], asked["max_age"]) == ("login", "0")
    acme.claims["auth_time"] = age and time.time() - age
    come_back(client, asked)
    assert is_confirmed(client) == confirms
