"""Other players' moves, while one part of the site is stuck or one player asks a lot of it."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from itertools import cycle
from statistics import median, quantiles

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.groups import create_group
from benchmarks.load.guest import Guest, Refused, new_user, timed
from benchmarks.load.server import frozen, wait_until_settled
from common.waking import wake
from game.coach.models import StoredVerdict
from game.deals.models import Deal
from game.play.actions import record_commands
from game.play.games import practise_deal
from game.play.models import Player
from game.rules import Command

BYSTANDERS, PACE, SECONDS = 8, 0.2, 5
SLOWEST_MS = 500
BACKLOG = 20_000
PASSWORD = "a long walk by the sea"


def redis(port):
    kinds = cycle(Deal.objects.filter(use="pool").values_list("level", "difficulty").distinct())
    calls = [partial(Guest(port).practise, *next(kinds)) for _ in range(20)]
    yield _beside(port, "Redis hangs while 20 start practice", calls, frozen("redis"))


def hints(port):
    def seated():
        player = Player.objects.get_or_create(user=new_user())[0]
        guest = Guest(port, player.user)
        guest.open(f"/games/{practise_deal(player, deal).pk}/")
        return guest

    deal = _practice_deal()
    guests = [seated() for _ in range(48)]
    StoredVerdict.objects.all().delete()
    calls = [partial(timed, guest.hint, give_up_after=SECONDS - 1) for guest in guests]
    yield _beside(port, "The hints worker is stopped while 48 ask", calls, frozen("hints"))


def group(port):
    link = f"/join/{create_group(new_user(), 'Simulated').invitation}/"
    calls = [partial(Guest(port, new_user()).submit, link) for _ in range(30)]
    yield _beside(port, "30 join a group at once", calls)


def download(port):
    calls = [partial(Guest(port, _veteran().user).send, "GET", reverse("account-download"))]
    yield _beside(port, "An account with 2,000 games is downloaded", calls)


def deletion(port):
    player = _veteran()
    calls = [partial(Guest(port, player.user).submit, reverse("account-delete"), password=PASSWORD)]
    yield _beside(port, "An account with 2,000 games is deleted", calls)
    assert not Player.objects.filter(pk=player.pk).exists()


def away(port):
    """Timed from the old worker's end, so the time that `up` takes to start another counts too."""
    wait_until_settled()
    guest = Guest(port)
    guest.practise("classic")
    guest.press(move=guest.position.moves[0])
    StoredVerdict.objects.all().delete()
    with frozen("hints") as processes:
        for _ in range(BACKLOG):
            wake("game.coach.tasks.resend_waiting")
        assert guest.hint().status == 202
        for process in processes:
            process.kill()
    seconds = timed(guest.hint) / 1000
    yield f"A hints worker returns to {BACKLOG:,} messages: a hint in {seconds:.1f} s", seconds < 5


@transaction.atomic
def _veteran():
    deal, now = _practice_deal(), timezone.now()
    player = Player.objects.get_or_create(user=new_user(PASSWORD))[0]
    moves = [(Command.move(move), now) for move in deal.solution[:20]]
    for _ in range(2000):
        record_commands(practise_deal(player, deal), moves)
    return player


def _practice_deal():
    deal = Deal.objects.filter(use=Deal.Use.POOL, level="classic").first()
    deal.use = Deal.Use.PRACTICE
    deal.save()
    return deal


def _beside(port, title, calls, fault=None):
    """Times the same bystanders at rest, and then while the calls are all made at once."""
    wait_until_settled()
    bystanders = [Guest(port) for _ in range(BYSTANDERS)]
    for guest in bystanders:
        guest.press(move=guest.position.moves[0])
    with ThreadPoolExecutor(BYSTANDERS + len(calls)) as pool:

        def play(seconds):
            return [
                pool.submit(_play, guest, seat / BYSTANDERS * PACE, seconds)
                for seat, guest in enumerate(bystanders)
            ]

        usual = [ms for times in play(SECONDS / 2) for ms in times.result()]
        with fault or nullcontext():
            playing = play(SECONDS)
            refusals = list(filter(None, pool.map(_refusal_of, calls)))
            during = [ms for times in playing for ms in times.result()]
    before, after = _figures(usual), _figures(during)
    text = (
        f"{title}: others' moves have a median of {after[0]:.0f} ms, usually {before[0]:.0f};"
        f" p95 {after[1]:.0f} ms, usually {before[1]:.0f}; slowest {max(during):.0f} ms"
    )
    if refusals:
        text += f"; {len(refusals)} of the {len(calls)} were refused, such as {refusals[0]}"
    # A short stall would hide in the median.
    return text, after[0] <= 2 * before[0] and max(during) < SLOWEST_MS and not refusals


def _refusal_of(call):
    try:
        call()
    except Refused as refusal:
        return refusal
    return None


def _play(guest, delay, seconds):
    """Each move has its own moment, so those held up behind a slow one count as slow too."""
    start, times = time.perf_counter() + delay, []
    for turn in range(int(seconds / PACE)):
        due = start + turn * PACE
        time.sleep(max(due - time.perf_counter(), 0))
        guest.press(step="undo" if guest.position.can_undo else "redo")
        times.append(1000 * (time.perf_counter() - due))
    return times


def _figures(times):
    return median(times), quantiles(times, n=20)[-1]
