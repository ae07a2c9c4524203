"""The workers' part: places and ratings once a race is over, and clearing what was abandoned."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from game.play.models import Entry, Game
from game.races.access import lock_race
from game.races.models import Race, Racer, Round, State
from game.races.rounds import end_if_all_done
from game.races.standings import standings_of
from game.ratings.ratings import rate_race

# Nobody takes in a row and then moves faster than this. The time runs from when the cards were
# shown, so moves that a poor connection delivers together never look quick.
QUICKEST_LOOK, QUICKEST_MOVE = timedelta(seconds=1), timedelta(seconds=0.2)
SHORTEST_RUN = 6

IDLE_LOBBY = timedelta(days=1)
IDLE_RACE = timedelta(hours=2)


def settle_races() -> None:
    now = timezone.now()
    unsettled = Race.objects.filter(is_settled=False)
    # A web process may have died between the last win and the end of its round.
    for race in unsettled.filter(current__closes_at__gt=now):
        assert race.current_id
        end_if_all_done(race.current_id)
    over = Q(current__closes_at__lte=timezone.now(), current__number__gte=F("round_count"))
    for race in unsettled.filter(over):
        settle_race(race)


def settle_race(race: Race) -> None:
    """Store places and ratings, in repeatable steps whose separate locks cannot cross."""
    last = race.current
    assert last
    with transaction.atomic():
        # A move that was made in time may not have been committed yet.
        list(Game.objects.filter(deal=last.deal_id).select_for_update().values("pk"))
    standings = standings_of(race)
    if race.is_public:
        hasty = too_fast_in(last)
        rated = [each for each in standings if each.racer.is_rated]
        ranks = {each.racer.player_id or 0: each.rank for each in rated}
        rate_race(last, {player: rank for player, rank in ranks.items() if player not in hasty})
    for standing in standings:
        # Alone, or without a move, is no place to be counted.
        has_raced = len(standings) > 1 and any(score.has_moved for score in standing.scores)
        standing.racer.place = standing.rank if has_raced else None
    with transaction.atomic():
        Race.objects.filter(pk=race.pk).update(is_settled=True)
        Racer.objects.bulk_update([each.racer for each in standings], ["place"])
        race.spares.update(race=None)


def too_fast_in(round_: Round) -> set[int]:
    """The players who got somewhere in this round sooner than a person can."""
    moves = Entry.results.filter(contest=round_, game__log__cursor__gte=SHORTEST_RUN)
    return {
        player
        for player, made, at in moves.values_list("player", "game__log__cursor", "game__log__at")
        if at - round_.opens_at < QUICKEST_LOOK + made * QUICKEST_MOVE
    }


def clear_abandoned() -> None:
    """Delete idle lobbies, and finish a race that was left between rounds."""
    now = timezone.now()
    unsettled = Race.objects.filter(is_settled=False)
    lobbies = unsettled.filter(current=None, created_at__lt=now - IDLE_LOBBY)
    halted = unsettled.filter(current__closes_at__lt=now - IDLE_RACE)
    for idle, since in ((lobbies, now - IDLE_LOBBY), (halted, now - IDLE_RACE)):
        for race in idle.exclude(racers__seen_at__gte=since):
            with transaction.atomic():
                race = lock_race(race)
                if race.racers.filter(seen_at__gte=since).exists():
                    continue
                if race.state == State.LOBBY:
                    race.delete()
                elif race.state == State.BETWEEN:
                    race.round_count = race.round_number
                    race.save(update_fields=["round_count"])
