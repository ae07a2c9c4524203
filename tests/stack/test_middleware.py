import pytest

from tests.helpers import make_daily

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/", "/api/v1/dailies/today/classic/", "/nowhere/"])
def test_every_reply_states_the_content_policy(client, path):
    make_daily()
    assert "default-src 'self'" in client.get(path)["Content-Security-Policy"]


def test_a_page_is_compressed_and_a_moves_reply_is_not(client):
    daily, gzip = make_daily(), {"Accept-Encoding": "gzip"}
    assert client.get("/", headers=gzip)["Content-Encoding"] == "gzip"
    form = {"version": 0, "move": str(daily.deal.solution[0])}
    reply = client.post(
        f"/daily/{daily.date}/classic/act/", form, headers=gzip | {"HX-Request": "true"}
    )
    assert reply.json()["version"] == 1
    assert "Content-Encoding" not in reply
