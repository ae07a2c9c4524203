import pytest

from tests.helpers import make_daily

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/", "/api/v1/dailies/today/classic/", "/nowhere/"])
def test_every_reply_states_the_content_policy(client, path):
    make_daily()
    assert "default-src 'self'" in client.get(path)["Content-Security-Policy"]


def test_a_page_is_compressed(client):
    make_daily()
    assert client.get("/", headers={"Accept-Encoding": "gzip"})["Content-Encoding"] == "gzip"
