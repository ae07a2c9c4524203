"""An authenticator app and an OpenID Connect provider, as their user works them."""

import base64
import time
from urllib.parse import urlsplit

import oidc_provider_mock
import pytest
import requests
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP

CHECK = "/accounts/factors/check/"
ADD_APP = "/accounts/factors/app/add/"


def code_of(secret, ahead=0):
    app = TOTP(base64.b32decode(secret.replace(" ", "")), 6, SHA1(), 30)
    return app.generate(int(time.time()) + ahead).decode()


def add_app(client):
    """Gives the app's secret."""
    secret = client.get(ADD_APP).context["form"].secret
    assert client.post(ADD_APP, {"code": code_of(secret)}).status_code == 302
    return secret


def recovery_codes(client):
    return client.get("/accounts/factors/codes/file/").text.split()


@pytest.fixture(scope="session")
def provider_server():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        with oidc_provider_mock.run_server_in_thread() as server:
            yield f"http://127.0.0.1:{server.server_port}"


@pytest.fixture
def provider(provider_server, settings):
    settings.OIDC_ISSUER, settings.OIDC_NAME = provider_server, "Acme"
    settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = "accordion", "hush"
    return provider_server


def way_back(client, answer, start="/accounts/oidc/login/", **form):
    """Leave for the provider and answer its page. Gives the address that it sends one back to."""
    there = client.post(start, form, headers={"Host": "localhost"}).context["url"]
    back = requests.post(there, answer, allow_redirects=False, timeout=20).headers["Location"]
    return urlsplit(back)._replace(scheme="", netloc="").geturl()


def via_provider(client, subject, start="/accounts/oidc/login/", **form):
    back = way_back(client, {"sub": subject}, start, **form)
    return client.get(back, headers={"Host": "localhost"})


def sign_up_via_provider(client, subject, name):
    assert via_provider(client, subject).url == "/accounts/oidc/signup/"
    return client.post("/accounts/oidc/signup/", {"username": name})
