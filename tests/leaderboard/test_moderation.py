from importlib import import_module

import pytest
from django.contrib.auth import get_user_model
from django.db import connection
from django.urls import reverse

from game.play.models import Entry, Exposure
from leaderboard import upkeep
from leaderboard.moderation.models import Decision, Flag, Report
from leaderboard.runs.listing import RunBoard
from leaderboard.seasons.streaks import streak_of
from tests.helpers import make_player, play_daily, run
from tests.leaderboard.builders import (
    DAY,
    SPANS,
    account,
    board_url,
    group_of,
    moderator,
    names,
    score,
    visitor,
    words,
)
from tests.runs.builders import scored


def url(name, *args):
    return reverse(f"admin:{name}", args=args)


QUEUE, LOG = url("leaderboard_flag_changelist"), url("leaderboard_decision_changelist")


@pytest.fixture
def mod():
    return moderator()


@pytest.fixture
def flagged(daily):
    """The clock stands still, so this run takes no time."""
    entry = play_daily(make_player("bot"), daily, 1).entry
    upkeep.recount_changed_results()
    return entry


def decide(client, target, kind, **form):
    name = "decide-result" if isinstance(target, Entry) else "decide-player"
    return words(client.post(url(name, target.pk), {"kind": kind, **form}, follow=True))


def undo(client, decision=None):
    decision = decision or Decision.objects.first()
    return words(client.post(url("reverse-decision", decision.pk), follow=True))


def on_boards(name, **address):
    return {name in names(span, **address) for span in SPANS}


def report(name, by="ada", reason="Rude", **options):
    return visitor(by).post(reverse("report-name", args=[name]), {"reason": reason}, **options)


def test_one_queue_shows_flags_and_reported_names_with_their_reasons(mod, flagged):
    account("rude")
    for _ in range(2):
        report("rude", reason="<i>Rude</i>")
    page = mod.get(QUEUE)
    assert "faster than a person can move" in page.text
    assert url("moderate-replay", flagged.pk) in page.text
    assert "rude 1 report &lt;i&gt;Rude&lt;/i&gt; from ada" in words(page)
    assert "1 flagged result and 1 reported name" in mod.get(url("index")).text


def test_clearing_lists_a_result_for_good_and_reversing_holds_it_again(mod, flagged):
    assert "Nothing is waiting" in decide(mod, flagged, "clear")
    upkeep.recount_recent_days()
    assert on_boards("bot") == {True}
    assert "faster than a person" in undo(mod)
    assert on_boards("bot") == {False}


def test_voiding_takes_any_result_from_boards_groups_and_streak_until_reversed(mod):
    entry, group = score("ada", 1), group_of("bob", "ada")
    ours = {"by": "bob", "group": group.code}
    decide(mod, entry, "void", note="Played by a script.")
    assert on_boards("ada") == on_boards("ada", **ours) == {False}
    assert streak_of(entry.user_id).current == 0
    assert "Played by a script." in words(visitor("ada").get(board_url()))
    undo(mod)
    assert on_boards("ada") == on_boards("ada", **ours) == {True}
    assert streak_of(entry.user_id).current == 1
    assert not Flag.objects.exists()


def test_a_void_result_stays_void_when_it_improves(mod, daily):
    game = play_daily(make_player("ada"), daily, 50)
    decide(mod, game.entry, "void")
    run(game, daily.deal.solution[2])
    upkeep.recount_changed_results()
    assert on_boards("ada") == {False}


def test_a_ban_takes_a_player_from_everywhere_until_reversed(mod):
    score("ada", 1)
    group = group_of("bob", "ada")
    profile = reverse("profile", args=["ada"])
    decide(mod, account("ada"), "ban", note="Abuse.")
    visitor("ada").post(reverse("set-listing"), {"listed": "yes"})
    assert on_boards("ada") == on_boards("ada", by="bob", group=group.code) == {False}
    assert visitor("bob").get(profile).status_code == 404
    assert "ada" not in words(visitor("bob").get(reverse("group", args=[group.code]))).split()
    assert "off every leaderboard. You can still play. Abuse." in words(visitor("ada").get(profile))
    assert visitor("ada").post(reverse("groups"), {"name": "Mine"}).status_code == 403
    undo(mod)
    assert on_boards("ada") == on_boards("ada", by="bob", group=group.code) == {True}


def test_a_rename_settles_the_reports_tells_the_player_and_can_be_reversed(mod):
    score("rude", 1)
    upkeep.recount_changed_results()
    report("rude")
    assert "Nothing is waiting" in decide(mod, account("rude"), "rename", name="polite")
    assert on_boards("polite") == {True}
    assert "changed your name to polite" in words(visitor("polite").get(board_url()))
    assert "rude 1 report" in undo(mod)
    assert on_boards("rude") == {True}
    said = words(visitor("rude").get(board_url()))
    assert "gave you back the name rude" in said
    assert "changed your name" not in said


@pytest.mark.parametrize("name", ["", "BILL", "biII", "a/b", "a\0", "x" * 200])
def test_a_rename_obeys_the_rules_for_names(mod, name):
    account("bill")
    user = account("rude")
    decide(mod, user, "rename", name=name)
    assert account("rude") == user
    assert not Decision.objects.exists()


def test_a_kept_name_is_not_reported_again_by_the_same_player(mod):
    account("fine")
    assert "will look at this name" in words(report("fine", follow=True))
    decide(mod, account("fine"), "keep")
    said = words(report("fine", follow=True))
    assert "kept this name" in said
    assert "will look" not in said
    assert "Nothing is waiting" in words(mod.get(QUEUE))
    assert "fine 1 report" in undo(mod)


def test_a_name_that_was_taken_away_and_is_back_can_be_reported_again(mod):
    user = account("rude")
    report("rude")
    decide(mod, user, "rename", name="polite")
    decide(mod, user, "rename", name="rude")
    assert "will look at this name" in words(report("rude", reason="Again", follow=True))
    assert "rude 1 report Again" in words(mod.get(QUEUE))


def test_a_decision_is_not_reversed_under_later_ones_that_brought_its_value_back(mod, flagged):
    for kind in ("void", "clear", "void"):
        decide(mod, flagged, kind)
    for name in ("one", "two", "one"):
        decide(mod, flagged.user, "rename", name=name)
    log = list(Decision.objects.all())
    for first in (log[5], log[2]):
        assert "Reverse the later decision first" in undo(mod, first)
    for decision in log[3:] + log[:3]:
        assert "Reversed: " in undo(mod, decision)
    assert (Flag.objects.get().state, Flag.objects.get().entry.user.username) == ("held", "bot")


def test_the_log_keeps_the_figures_that_were_decided_about(mod, daily):
    game = play_daily(make_player("ada"), daily, 50)
    decide(mod, game.entry, "void")
    run(game, daily.deal.solution[2])
    assert "50 piles, 0 takebacks" in words(mod.get(LOG))
    undo(mod)
    assert [decision.figures["piles"] for decision in Decision.objects.all()] == [49, 50]


def test_guests_and_owners_cannot_report_a_name():
    account("ada")
    assert reverse("account_login") in report("ada", by=None).url
    assert report("ada", by="ada").status_code == 422
    assert not Report.objects.exists()


def test_every_decision_is_logged_and_reversed_once_and_in_order(mod, flagged):
    decide(mod, flagged, "clear")
    decide(mod, flagged, "void", note="On second thoughts")
    assert "so already" in decide(mod, flagged, "void")
    voiding, clearing = Decision.objects.all()
    assert "Reverse the later decision first" in undo(mod, clearing)
    undo(mod, voiding)
    assert "reversed already" in undo(mod, voiding)
    undo(mod, clearing)
    assert Flag.objects.get().state == "held"
    said = words(mod.get(LOG))
    assert said.count("by mod") == 4
    assert "On second thoughts" in said
    assert url("moderate-replay", flagged.pk) in mod.get(LOG).text


def test_a_moderator_judges_neither_themself_nor_the_names_of_staff(mod):
    boss = get_user_model().objects.create_superuser("boss")
    assert "Another moderator must" in decide(mod, score("mod", 1), "void")
    assert "Only an administrator" in decide(mod, boss, "rename", name="nobody")
    assert not Decision.objects.exists()


def test_an_open_dailys_replay_is_confirmed_and_unranks_the_moderator(mod, flagged, daily):
    own = play_daily(account("mod").player, daily, 50)
    replay, first_move = (
        url("moderate-replay", flagged.pk),
        "&gt;".join(map(str, own.moves_made[0])),
    )
    for response in (mod.get(replay, {"confirm": "true"}), mod.post(replay)):
        assert "you are unranked" in response.text
        assert first_move not in response.text
    assert not Exposure.objects.exists()
    assert first_move in mod.post(replay, {"confirm": "true"}, follow=True).text
    run(own, daily.deal.solution[2])
    assert Entry.results.get(game=own).piles == 50


def test_a_closed_dailys_replay_costs_nothing(mod, flagged, clock):
    clock.shift(DAY)
    assert mod.get(url("moderate-replay", flagged.pk)).context["replay"]["last"] == 51
    assert not Exposure.objects.exists()


def test_any_player_can_be_found(mod, flagged):
    page = url("moderate-player", flagged.user_id)
    assert page in mod.get(QUEUE, {"name": "BO"}).text
    assert "1 pile, 0 takebacks" in words(mod.get(page))
    assert mod.get(QUEUE, {"name": "\0", "page": "9" * 99}).status_code == 200


def test_a_form_leads_back_only_to_this_site(mod, flagged):
    for back, led_to in [(LOG, LOG), ("https://elsewhere.invalid/", QUEUE), ("/a\nb", QUEUE)]:
        assert mod.post(url("decide-result", flagged.pk), {"back": back}).url == led_to


def test_a_held_run_is_cleared_onto_the_board_and_that_can_be_reversed(mod):
    ann = make_player("ann")
    run, old = (scored(ann, 9, days, is_too_fast=True) for days in (0, 8))
    guests = scored(make_player(), 9, is_too_fast=True)
    clear, board = url("clear-run", run.pk), RunBoard("all-time", run.day)
    queue, own = mod.get(QUEUE).text, mod.get(url("moderate-player", ann.user_id)).text
    assert [str(each.pk) in queue for each in (run, old, guests)] == [True, False, False]
    assert url("clear-run", old.pk) in own
    for _ in range(2):
        mod.post(clear)
    assert list(board.listed_runs()) == [run]
    assert clear not in mod.get(QUEUE).text
    assert "9 rows" in mod.get(LOG).text
    decision = Decision.objects.get()
    mod.post(url("clear-run", old.pk))
    mod.post(url("reverse-decision", decision.pk))
    assert list(board.listed_runs()) == [old]


def test_nobody_else_moderates(mod, flagged):
    decide(mod, flagged, "void")
    get_user_model().objects.create_user("curator", is_staff=True)
    pages = [
        QUEUE,
        LOG,
        url("moderate-player", flagged.user_id),
        url("moderate-replay", flagged.pk),
    ]
    actions = [
        url("decide-result", flagged.pk),
        url("decide-player", flagged.user_id),
        url("moderate-replay", flagged.pk),
        url("reverse-decision", Decision.objects.get().pk),
    ]
    for who, status in [(None, 302), ("ada", 302), ("curator", 403)]:
        client, form = visitor(who), {"kind": "ban", "confirm": "true"}
        replies = [*map(client.get, pages), *(client.post(action, form) for action in actions)]
        assert {reply.status_code for reply in replies} == {status}
    assert Decision.objects.count() == 1
    assert not Exposure.objects.exists()


def test_an_upgrade_gives_old_decisions_only_the_figures_that_are_still_true(mod, daily, clock):
    same, improved = (play_daily(make_player(name), daily, 50) for name in ("ada", "bob"))
    for game in (same, improved):
        decide(mod, game.entry, "void")
    clock.shift(5)
    run(improved, daily.deal.solution[2])
    Decision.objects.update(figures=None)
    migration = import_module("leaderboard.migrations.0003_decisions_keep_their_figures")
    connection.cursor().execute(migration.KEEP_UNCHANGED_FIGURES)
    assert words(mod.get(LOG)).count(" piles, ") == 1
    assert Decision.objects.get(entry=same.entry).figures["piles"] == 50
