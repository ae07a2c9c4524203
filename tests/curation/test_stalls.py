"""Neither one bad deal nor one long change holds up the curators."""

import threading

import pytest
from django.db import connection, transaction
from django.urls import reverse

from common.refusals import Unavailable
from game.curation import schedule
from game.curation.models import Candidate
from game.deals import dailies, dealing
from game.deals.models import Daily, Deal
from tests.curation.helpers import cards, day, make_candidate, text_of, work
from tests.curation.test_transfer import accept, send
from tests.helpers import at_once


@pytest.fixture
def solver_raises_once(monkeypatch):
    faults, real = [RuntimeError("out of range")], dealing.solve

    def solve(*args, **options):
        if faults:
            raise faults.pop()
        return real(*args, **options)

    monkeypatch.setattr(dealing, "solve", solve)


def test_an_upload_on_which_the_solver_raises_is_set_aside_and_can_be_tried_again(
    curator, solver_raises_once
):
    text = f"{day(1)},{cards('a')}\n{day(2)},{cards('b')}"
    accept(curator, send(curator, text))
    work()

    page = curator.get(reverse("admin:candidates"), {"stage": "failed"})
    assert [c.deal.cards for c in page.context["page"]] == [cards("a")]
    assert "It did not get Tue 5 Mar 2041. The solver failed" in text_of(page)
    assert not page.context["working"]
    assert Daily.objects.get().date == day(2)

    accept(curator, send(curator, text))
    work()
    assert Daily.objects.count() == 2


def test_a_batch_goes_on_when_the_solver_raises_and_says_so(curator, solver_raises_once):
    curator.post(reverse("admin:candidates-ask"), {"size": 2, "level": "relaxed"})
    work()

    page = curator.get(reverse("admin:candidates"))
    assert "The solver failed on 1." in text_of(page)
    assert not page.context["working"]
    assert Candidate.objects.get().deal.state == Deal.State.SOLVED


@pytest.mark.django_db(transaction=True)
def test_a_change_gives_up_on_a_schedule_that_stays_locked(curator, monkeypatch):
    monkeypatch.setattr(dailies, "LOCK_TIMEOUT", "50ms")
    deal, locked, tried = make_candidate().deal, threading.Event(), threading.Event()

    @transaction.atomic
    def hold():
        dailies.lock_schedule()
        locked.set()
        tried.wait(30)

    def choose():
        locked.wait(30)
        try:
            schedule.choose(curator.user.pk, deal, day(1))
        finally:
            tried.set()

    _, refusal = at_once(hold, choose)

    assert isinstance(refusal, Unavailable)
    assert "The schedule is busy" in str(refusal)
    assert not Daily.objects.exists()


def test_the_schedules_timeout_is_not_left_on_other_locks(db):
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL lock_timeout = '17s'")
        dailies.lock_schedule()
        cursor.execute("SHOW lock_timeout")
        assert cursor.fetchone() == ("17s",)
