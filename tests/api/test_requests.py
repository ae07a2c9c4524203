"""What holds for every call: who may ask, what may be sent, and how a refusal looks."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from knox.models import AuthToken
from rest_framework.test import APIClient

from game.play.models import Game
from tests.helpers import make_player

START = {"level": "classic", "daily": "today"}


def send_raw(api, body, content_type="application/json"):
    return api.generic("POST", "/api/v1/games/", body, content_type)


@pytest.mark.parametrize("name", [None, "ann"])
def test_a_session_needs_the_csrf_token_that_a_daily_gives(daily, name):
    api = APIClient(enforce_csrf_checks=True)
    if name:
        api.force_login(make_player(name).user)
    token = api.get("/api/v1/dailies/today/classic/").cookies["csrftoken"].value
    refused = api.post("/api/v1/games/", START, "json")
    assert (refused.status_code, refused.json()["error"]["code"]) == (403, "csrf")
    assert not Game.objects.exists()
    assert api.post("/api/v1/games/", START, "json", HTTP_X_CSRFTOKEN=token).status_code == 200


@pytest.mark.parametrize("scheme", ["Bearer", "Token"])
def test_a_token_needs_no_csrf_token_and_outlasts_a_year(daily, clock, scheme):
    player = make_player("ann")
    _, token = AuthToken.objects.create(player.user)
    clock.shift(400 * 24 * 60 * 60)
    api = APIClient(enforce_csrf_checks=True, HTTP_AUTHORIZATION=f"{scheme} {token}")
    response = api.post("/api/v1/games/", {**START, "daily": "2041-03-04"}, "json")
    assert response.status_code == 200
    assert Game.objects.get().player == player
    assert "sessionid" not in response.cookies


@pytest.mark.parametrize("header", ["Bearer wrong", "Bearer", "Bearer a b", "Bearer \xff\x00"])
def test_a_bad_token_is_refused_rather_than_taken_for_a_guest(api, daily, header):
    response = api.post("/api/v1/games/", START, HTTP_AUTHORIZATION=header)
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    assert response.json()["error"]["code"] == "authentication_failed"


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"null", b"\xff", b"[" * 16_000, b'{"a":' * 500 + b"1" + b"}" * 500, b"9" * 9000],
    ids=["cut", "list", "null", "bytes", "deep list", "deep object", "long number"],
)
def test_a_body_that_is_not_a_flat_object_is_malformed(api, body):
    response = send_raw(api, body)
    assert (response.status_code, response.json()["error"]["code"]) == (400, "malformed")


@pytest.mark.parametrize("field", ["level", "difficulty", "daily"])
def test_half_a_surrogate_pair_is_malformed(api, field):
    assert send_raw(api, json.dumps({**START, field: "\ud800"})).status_code == 400


def test_json_saved_with_a_byte_order_mark_is_read(api, daily):
    assert send_raw(api, json.dumps(START).encode("utf-8-sig")).status_code == 200


def test_every_other_refusal_has_the_one_shape(api):
    responses = {
        "too_large": send_raw(api, " " * 20_000),
        "unsupported_media_type": send_raw(api, "level=classic", "text/plain"),
        "method_not_allowed": api.delete("/api/v1/games/"),
        "not_acceptable": api.get("/api/v1/dailies/today/classic/", HTTP_ACCEPT="text/csv"),
    }
    assert [r.status_code for r in responses.values()] == [413, 415, 405, 406]
    assert [r.json()["error"]["code"] for r in responses.values()] == list(responses)


@pytest.mark.parametrize(
    "path",
    ["v1/nothing/", "v2/games/", "v1/games/7/", "v1/games", "v1/dailies/2041-13-01/classic/"],
)
def test_an_unknown_path_has_the_one_shape(path):
    response = APIClient(enforce_csrf_checks=True).post(f"/api/{path}")
    assert (response.status_code, response.json()["error"]["code"]) == (404, "not_found")


ANY_VALUE = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=3,
)
FIELDS = st.sampled_from(["level", "daily", "difficulty", "move", "version"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(FIELDS, ANY_VALUE))
def test_no_json_is_a_server_error(api, daily, body):
    game = api.start()
    for path in ["", f"{game['id']}/moves/", f"{game['id']}/hint/"]:
        text = json.dumps({"version": 0, "move": "AS>AS", **START, **body})
        response = api.generic("POST", f"/api/v1/games/{path}", text, "application/json")
        assert response.status_code in (200, 400, 409, 422, 503)
