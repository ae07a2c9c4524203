import re

from django.test import Client
from knox.models import AuthToken

from accounts.credentials import MAX_TOKENS, create_token
from tests.accounts.pages import PASSWORD, sign_in, signed_in_as
from tests.helpers import make_daily, make_player


def works(token):
    headers = {"Authorization": f"Bearer {token}"}
    return Client().get("/api/v1/dailies/today/classic/", headers=headers).status_code != 401


def test_changing_the_email_needs_the_password(signed_in, ann):
    for password, email, stored in [
        ("wrong", "new@example.com", "ann@example.com"),
        (PASSWORD, "not an address", "ann@example.com"),
        (PASSWORD, " new@example.com ", "new@example.com"),
        (PASSWORD, "", ""),
    ]:
        signed_in.post("/accounts/email/", {"email": email, "password": password})
        ann.refresh_from_db()
        assert ann.email == stored


def test_a_new_password_ends_other_sessions_and_tokens_but_not_this_session(signed_in, ann):
    elsewhere, token = Client(), create_token(ann)
    sign_in(elsewhere, "ann")
    signed_in.post("/accounts/password/", {"password": PASSWORD, "new_password": "two of hearts"})
    assert (signed_in_as(signed_in), signed_in_as(elsewhere), works(token)) == ("ann", None, False)
    assert sign_in(elsewhere, "ann", "two of hearts").status_code == 302


def test_a_new_password_needs_the_old_one_and_must_not_be_obvious(signed_in):
    response = signed_in.post("/accounts/password/", {"password": "no", "new_password": "password"})
    assert list(response.context["form"].errors) == ["password", "new_password"]
    assert sign_in(Client(), "ann").status_code == 302


def test_a_token_is_shown_once_and_works_until_revoked(signed_in):
    make_daily()
    created = signed_in.post("/accounts/tokens/")
    token = re.search("[0-9a-f]{64}(?=</pre>)", created.text)[0]
    assert "no-store" in created["Cache-Control"]
    assert works(token)
    listing = signed_in.get("/accounts/tokens/").text
    assert token not in listing
    signed_in.post(re.search(r"/accounts/tokens/\w+/revoke/", listing)[0])
    assert not works(token)


def test_someone_elses_token_cannot_be_revoked(signed_in):
    token = create_token(make_player("bob").user)
    signed_in.post(f"/accounts/tokens/{AuthToken.objects.get().token_key}/revoke/")
    assert works(token)


def test_a_token_opens_no_account_page(client, ann):
    headers = {"Authorization": f"Bearer {create_token(ann)}"}
    assert client.post("/accounts/tokens/", headers=headers).url.startswith("/accounts/login/")
    assert client.get("/accounts/data/", headers=headers).url == "/accounts/"


def test_tokens_are_limited_in_number(signed_in, ann):
    for _ in range(MAX_TOKENS):
        create_token(ann)
    assert "Revoke one first" in signed_in.post("/accounts/tokens/").text
    assert AuthToken.objects.count() == MAX_TOKENS
