"""Starting a round, playing in it, and ending it early."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import Illegal
from game.deals.models import Contest
from game.play.games import find_contest_game, open_contest
from game.play.models import Entry, Game, Player
from game.races.access import lock_as_host, lock_race, require_racer
from game.races.models import MOST_PLAYERS, Race, Racer, Round, State
from game.races.names import listed
from game.races.presence import mark_present_in_round, present
from game.races.stock import take_deal
from game.rules import Level, Status

COUNTDOWN = timedelta(seconds=5)
# Every racer loads the table during the countdown, so a crowd gets longer.
_RACERS_A_SECOND = 40
LONGEST_COUNTDOWN = COUNTDOWN + timedelta(seconds=MOST_PLAYERS // _RACERS_A_SECOND)


def countdown_for(players: int) -> timedelta:
    return COUNTDOWN + timedelta(seconds=players // _RACERS_A_SECOND)


@transaction.atomic
def start_round(race: Race, player: Player | None, number: int | None = None) -> Race:
    """The host's. Asking again for a round that has started changes nothing."""
    race, _host = lock_as_host(race, player)
    if race.running_round or (number is not None and number <= race.round_number):
        return race
    if race.state == State.FINISHED:
        raise Illegal(_("This race has finished."))
    if race.starts_at:
        raise Illegal(_("This race starts by itself."))
    if not (players := race.racers.filter(plays=True, gone="").count()):
        raise Illegal(_("Nobody has joined to play yet."))
    add_round(race, countdown_for(players))
    return race


def add_round(race: Race, countdown: timedelta) -> Round:
    """The race must be locked."""
    opens_at = timezone.now() + countdown
    race.current = round_ = Round.objects.create(
        kind=Contest.Kind.ROUND,
        deal=take_deal(Level(race.level), race),
        opens_at=opens_at,
        closes_at=opens_at + timedelta(seconds=race.seconds),
        race=race,
        number=race.round_number + 1,
    )
    race.save(update_fields=["current"])
    return round_


def game_in(round_: Round | None, racer: Racer | None) -> Game | None:
    """Made at the first asking after the start. Until then nothing of theirs holds the cards."""
    if not (round_ and racer and racer.player and round_.has_begun):
        return None
    game = find_contest_game(racer.player, round_)
    if game is None and round_.is_open and racer.plays and not racer.gone:
        # Everyone's clock runs from the start, or coming late would buy a look at the cards.
        game = open_contest(racer.player, round_, started_at=round_.opens_at)
    return game if game and game.kind == Game.Kind.CONTEST else None


@transaction.atomic
def give_up(race: Race, player: Player | None, number: int | None = None) -> None:
    """Take the player out of the round. Their best position so far stands."""
    race = lock_race(race)
    racer = require_racer(race, player)
    if race.state == State.PLAYING and number in (None, race.round_number):
        racer.out_of = race.current
        racer.save(update_fields=["out_of"])
        end_if_all_done_soon(race.current_id)


@transaction.atomic
def end_round(race: Race, player: Player | None, number: int | None = None) -> None:
    """The host's. Everyone's best position stands. Asking again changes nothing."""
    race, _host = lock_as_host(race, player)
    if race.state in (State.LOBBY, State.COUNTDOWN):
        raise Illegal(_("The round has not started yet."))
    if race.current_id and number in (None, race.round_number):
        _close(race.current_id)


def has_won(racer: Racer, round_: Round) -> bool:
    return _winners(round_.pk).filter(player=racer.player_id).exists()


def _winners(round_id: int) -> QuerySet[Entry]:
    return Entry.objects.filter(contest=round_id, game__status=Status.WON)


def end_if_all_done(round_id: int) -> bool:
    """End the round if all who are there have finished, and say so. It takes no lock."""
    people = listed(Racer.objects.filter(race__current=round_id)).exclude(player=None)
    finished = Q(out_of=round_id) | Q(player__in=_winners(round_id).values("player"))
    playing = people.filter(plays=True, gone="").exclude(finished)
    if playing.filter(present()).exists():
        return False
    # With nobody kept waiting, as in an outage or a race alone, the absent keep their time.
    if playing.exists() and not (
        people.filter(finished, gone="").exists() and people.filter(present()).exists()
    ):
        return False
    return _close(round_id)


def _close(round_id: int) -> bool:
    now = timezone.now()
    running = Contest.objects.filter(pk=round_id, opens_at__lt=now, closes_at__gt=now)
    return bool(running.update(closes_at=now))


def end_if_all_done_soon(round_id: int | None) -> None:
    """Check after the commit, so that the later of two who finish together sees the other."""
    if round_id:
        transaction.on_commit(partial(end_if_all_done, round_id), robust=True)


def note_move(game: Game, **kwargs: Any) -> None:
    """A move shows that its racer is there, and the last win ends the round."""
    if (contest := game.contest) and contest.kind == Contest.Kind.ROUND:
        mark_present_in_round(game.player_id, contest.pk)
        if game.status == Status.WON:
            end_if_all_done_soon(contest.pk)
