import re
from io import StringIO

import pytest
from django.contrib.auth import get_user_model
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.models import Group
from game.play.actions import line_at
from game.play.models import Entry
from leaderboard import demo
from leaderboard.moderation.models import Flag
from tests.helpers import make_deal, make_player
from tests.leaderboard.builders import board_url, visitor, words


def test_the_demo_has_marked_players_a_group_and_one_flag(monkeypatch):
    monkeypatch.setattr(demo, "DAYS", 2)
    said = StringIO()
    call_command("demo", stdout=said)
    assert reverse("invitation", args=[Group.objects.get().invitation]) in said.getvalue()
    for what in ("a finished race", "an open challenge"):
        assert "sim-otter" in visitor().get(re.search(rf"(\S+)  {what}", said.getvalue())[1]).text
    assert Group.objects.get().leagues.filter(standings__points__gt=0).exists()
    assert Flag.objects.get().entry.user.username == "sim-too-quick"
    for user in get_user_model().objects.all():
        assert user.profile.simulated
        assert not user.has_usable_password()
        assert not user.is_staff
    for span in ("daily", "week", "month", "all-time"):
        assert "simulated are not people" in words(visitor().get(board_url(span)))
    assert len(visitor().get(reverse("run-board")).context["listings"]) == 8
    for entry in Entry.results.all():
        row = entry.contest.deal.row.replay(line_at(entry.game, entry.version))
        assert len(row) == entry.piles


@pytest.mark.parametrize("make", [make_player, make_deal])
def test_the_demo_refuses_a_site_that_is_not_empty(make):
    make()
    with pytest.raises(CommandError, match="Name an empty home"):
        call_command("demo")
    assert not get_user_model().objects.exists()
