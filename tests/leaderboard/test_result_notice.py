import pytest
from django.template import Context, Template

from leaderboard.moderation import decisions
from leaderboard.moderation.models import Flag
from tests.helpers import make_player
from tests.leaderboard.builders import account, score


def notice(game):
    return Template("{% load boards %}{% result_notice game %}").render(Context({"game": game}))


def test_an_ordinary_result_has_no_notice():
    for game in (None, score("ada", 3).game, score(make_player(), 3).game):
        assert not notice(game).strip()


@pytest.mark.parametrize(
    ("decide", "said"),
    [
        (lambda mod, entry: None, "is held off the public leaderboards"),
        (lambda mod, entry: decisions.void(mod, entry, "<b>"), "streak. Too fast. &lt;b&gt;"),
    ],
)
def test_a_held_or_voided_result_says_so_until_it_is_cleared(decide, said):
    entry = score("ada", 3)
    Flag.objects.create(entry=entry, reason="Too fast.")
    decide(account("mod"), entry)
    assert said in " ".join(notice(entry.game).split())
    decisions.clear(account("mod"), entry)
    assert not notice(entry.game).strip()


def test_an_unranked_result_says_why():
    assert "after this daily closed" in notice(score("ada", 3, late=True).game)
    decisions.ban(account("mod"), account("bob").pk)
    assert "off every leaderboard" in notice(score("bob", 3).game)
