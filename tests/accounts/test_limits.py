import pytest
from django.test import Client, RequestFactory
from limits import parse
from redis import Redis

from accounts import credentials
from common import limits
from common.refusals import Limited
from common.visitors import client_address
from game.play.models import Player
from tests.accounts.pages import link_in, play, sign_in, sign_up, use_reset_link
from tests.helpers import at_once, make_daily

START = {"level": "classic", "daily": "today"}


@pytest.fixture
def lower(settings):
    def lower(**rates):
        for name, rate in rates.items():
            setting = "RATE_LIMITS" if name in settings.RATE_LIMITS else "GUESS_LIMITS"
            setattr(settings, setting, getattr(settings, setting) | {name: rate})

    return lower


def start(client, **extra):
    return client.post("/api/v1/games/", START, "application/json", **extra)


def is_limited(response):
    return response.status_code == 429 and 0 < int(response["Retry-After"]) <= 3600


def test_a_move_past_the_limit_is_refused_and_others_play_on(client, lower):
    lower(move={"player": "3/hour"})
    daily = make_daily()
    game = play(client, daily, 3)
    undo = client.post(f"/api/v1/games/{game['id']}/undo/", {"version": 3}, "application/json")
    assert is_limited(undo)
    assert undo.json()["error"]["code"] == "rate_limited"
    assert play(client, daily, 0)["version"] == play(Client(), daily, 3)["version"] == 3


def test_counting_a_move_asks_neither_redis_nor_postgres(
    rf, ann, monkeypatch, django_assert_num_queries
):
    monkeypatch.delattr(Redis, "execute_command")
    request = rf.post("/")
    request.user = ann
    with django_assert_num_queries(0):
        limits.spend(request, "move")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("name", ["move", "race_code"])
def test_either_store_counts_every_use_from_four_threads(rf, lower, name):
    lower(**{name: {"address": "100/hour"}})

    def refusals():
        refused = 0
        for _ in range(26):
            try:
                limits.spend(rf.get("/"), name)
            except Limited:
                refused += 1
        return refused

    assert sum(at_once(*[refusals] * 4)) == 4


def test_dropping_the_cookie_evades_nothing(lower):
    lower(new_guest={"address": "2/hour"})
    make_daily()
    assert [start(Client()).status_code for _ in range(3)] == [200, 200, 429]
    assert Player.objects.count() == 2


def test_250_people_behind_one_address_are_within_every_limit_on_it(settings):
    # In each period all of them arrive, sign up, start games, ask for hints and join a group.
    for name, uses in {"new_guest": 2, "new_game": 10, "hint": 8, "group": 2}.items():
        assert parse(settings.RATE_LIMITS[name]["address"]).amount >= 250 * uses, name
    for name, uses in {"signup": 1, "login": 2}.items():
        assert parse(settings.GUESS_LIMITS[name]["address"]).amount >= 250 * uses, name


def test_a_class_signs_up_and_mistypes_behind_one_address():
    for number in range(20, 50):
        assert sign_up(Client(), f"pupil {number}").status_code == 302
        assert sign_in(Client(), f"pupil {number}", "typo").status_code == 200
    assert sign_in(Client(), "pupil 20").status_code == 302


@pytest.mark.django_db(transaction=True)
def test_a_class_that_signs_up_in_the_same_second_is_counted_exactly(lower):
    lower(signup={"address": "24/hour"})
    pupils = [lambda n=n: sign_up(Client(), f"pupil {n}").status_code for n in range(20, 45)]
    assert sorted(at_once(*pupils)) == [302] * 24 + [429]


def test_signing_in_well_is_no_failure(ann, lower):
    lower(login_failed={"target_at_address": "1/hour"})
    assert [sign_in(Client(), "ann").status_code for _ in range(3)] == [302] * 3


def test_spellings_of_a_name_share_its_count(ann, lower):
    lower(login_failed={"target_at_address": "1/hour"})
    sign_in(Client(), "ann", "guess")
    assert is_limited(sign_in(Client(), "\N{CYRILLIC SMALL LETTER A}nn", "guess"))


def test_the_block_links_to_the_reset_which_lifts_it(signed_in, ann, lower):
    lower(login_failed={"target_at_address": "1/hour"}, confirm_password={"target": "1/hour"})

    def try_both(password):
        email = {"email": "", "password": password}
        return sign_in(Client(), "ann", password), signed_in.post("/accounts/email/", email)

    for status in (200, 429):
        for response in try_both("guess"):
            assert response.status_code == status
            assert 'href="/accounts/password/reset/"' in response.text
    use_reset_link(signed_in, link_in(credentials.reset_link(ann)), "two of hearts")
    assert [response.url for response in try_both("two of hearts")] == ["/", "/accounts/"]


def test_guessing_is_stopped_without_locking_the_owner_out(client, ann, clock):
    for guess in range(10):
        forged = {"X-Forwarded-For": f"203.0.113.{guess}"}
        assert sign_in(client, "ANN", "guess", headers=forged).status_code == 200
    limits.memory.clear()
    refused = sign_in(client, "ａｎｎ")
    assert is_limited(refused)
    assert sign_in(Client(), "ann", REMOTE_ADDR="198.51.100.7").status_code == 302
    clock.shift(int(refused["Retry-After"]))
    assert sign_in(client, "ann").status_code == 302


def test_guessing_one_name_from_many_addresses_is_stopped(client, ann, lower):
    lower(login_name={"target": "2/hour"})
    guesses = [sign_in(client, "ann", "guess", REMOTE_ADDR=f"203.0.113.{n}") for n in range(3)]
    assert list(map(is_limited, guesses)) == [False, False, True]


@pytest.mark.parametrize(
    ("name", "rate", "path"),
    [
        ("signup", {"address": "1/hour"}, "/accounts/signup/"),
        ("login", {"address": "1/hour"}, "/accounts/login/"),
        ("reset_password", {"target": "1/hour"}, "/accounts/password/reset/"),
        ("reset_password_from_key", {"address": "1/hour"}, "/accounts/password/reset/key/1-x/"),
        ("confirm_password", {"target": "1/hour"}, "/accounts/password/"),
        ("confirm_password", {"target": "1/hour"}, "/accounts/email/"),
        ("confirm_password", {"target": "1/hour"}, "/accounts/delete/"),
        ("token", {"player": "1/hour"}, "/accounts/tokens/"),
    ],
)
def test_account_pages_answer_429_with_retry_after(signed_in, lower, settings, name, rate, path):
    settings.MAIL_ENABLED = True
    lower(**{name: rate})
    responses = [signed_in.post(path, {"email": "ann@example.com"}) for _ in range(2)]
    assert list(map(is_limited, responses)) == [False, True]


def test_htmx_is_told_in_plain_text(client, lower):
    lower(signup={"address": "0/10 minutes"})
    response = sign_up(client, "bob", headers={"HX-Request": "true"})
    assert response.text == "That is too many, too quickly. Try again in 10 minutes."


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "203.0.113.1", "192.0.2.1"),
        (1, "", "192.0.2.1"),
        (1, "203.0.113.1, 198.51.100.7", "198.51.100.7"),
        (2, "203.0.113.1, 198.51.100.7, 192.0.2.9", "198.51.100.7"),
        (1, "198.51.100.7:4711", "198.51.100.7"),
        (1, "2001:db8::1:2:3:4", "2001:db8::"),
        (1, "[2001:db8::1:2:3:4]:4711", "2001:db8::"),
        (1, "2001:DB8:0:1:ffff::9", "2001:db8:0:1::"),
        (1, "::ffff:198.51.100.7", "198.51.100.7"),
        (1, "nonsense", "192.0.2.1"),
        (1, "nonsense:4711", "192.0.2.1"),
        (1, "198.51.100.777", "192.0.2.1"),
        (1, "198.51.100.7,", "192.0.2.1"),
        (1, "[", "192.0.2.1"),
    ],
)
def test_the_address_is_what_our_own_proxy_saw(settings, proxies, forwarded, address):
    settings.TRUSTED_PROXIES = proxies
    request = RequestFactory().get("/", REMOTE_ADDR="192.0.2.1", HTTP_X_FORWARDED_FOR=forwarded)
    assert client_address(request) == address


def test_an_oversized_body_is_refused_unread_and_only_staff_may_upload(client, admin_client):
    def claim(client, path, size):
        # The test client fails any attempt to read more than was really sent.
        return client.generic("POST", path, "x", CONTENT_LENGTH=str(size)).status_code

    assert claim(client, "/accounts/signup/", 20_000) == 413
    assert claim(client, "/admin/", 20_000) == 413
    assert claim(admin_client, "/admin/", 9_000_000) == 413
    assert admin_client.post("/admin/", {"deals": "x" * 2_200_000}).status_code == 200
