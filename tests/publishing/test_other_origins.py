import pytest

from tests.helpers import make_daily

pytestmark = pytest.mark.usefixtures("db", "clock")
ORIGIN = {"origin": "https://news.example.org"}
BOARD = "/api/v1/leaderboards/today/classic/"


@pytest.mark.parametrize(
    "path",
    ["/api/v1/dailies/today/classic/", "/api/v1/dailies/today/relaxed/", BOARD, "/feed.atom"],
)
def test_what_is_public_can_be_read_without_credentials_even_when_refused(client, path):
    make_daily()
    response = client.get(path, headers=ORIGIN)
    assert response["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in response


@pytest.mark.parametrize(
    "path", ["/", "/api/v1/games/", "/api/v1/groups/", "/api/v1/streak/", "/api/v1/ratings/"]
)
def test_nothing_of_a_players_own_can_be_read(client, path):
    assert "Access-Control-Allow-Origin" not in client.get(path, headers=ORIGIN)


def test_a_browser_is_allowed_neither_a_token_nor_a_post(client):
    allowed = client.options(BOARD, headers=ORIGIN | {"access-control-request-method": "GET"})
    assert allowed["Access-Control-Allow-Methods"] == "GET, HEAD"
    assert "authorization" not in allowed["Access-Control-Allow-Headers"]
