"""Everything that is kept about a player: handing it over, and deleting it."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any
from uuid import UUID

from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.db.models import CASCADE, SET_NULL, F, ForeignObjectRel, QuerySet
from django.utils.translation import gettext as _

from accounts.credentials import factors_of, tokens_of
from accounts.locks import lock_accounts
from accounts.models import User
from common.refusals import Illegal
from game.coach.models import Hint
from game.play.exposures import seen_as_staff
from game.play.games import games_of
from game.play.models import Action, Game, Player
from game.push.subscriptions import export_subscriptions
from game.puzzles.attempts import export_attempts
from game.puzzles.course.progress import export_course
from game.puzzles.mistakes import export_mistakes
from game.races.personal import contests_of, export_challenges, export_races, stop_waiting_for
from game.ratings.models import RatingChange
from game.ratings.ratings import export_ratings
from game.runs.runs import export_runs
from leaderboard.profiles import privacy as boards

# No player can have such a name, because of its brackets.
FORMER_STAFF = "Former staff ("

# The games of a download that are in memory together.
_BATCH = 100
_json = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


def export(user: User | None, player: Player | None) -> Iterator[str]:
    """The player's data as one JSON object, in pieces, so that it is never all in memory."""
    sections = {
        "account": user and _account(user),
        "leaderboards": user and boards.export_for(user),
        "player": player and _fields(player, "preferences last_seen"),
        "help": player and player.exposures.values("deal__code", "kind", "at").iterator(),
        "races": export_races(player),
        "challenges": export_challenges(player),
        "puzzles": export_attempts(player),
        "mistakes": export_mistakes(player),
        "course": export_course(player),
        "runs": export_runs(player),
        "ratings": export_ratings(player),
        "notifications": export_subscriptions(player),
        "games": _games(player),
    }
    for number, (name, content) in enumerate(sections.items()):
        yield f"{',' if number else '{'}\n{_json(name)}: "
        if isinstance(content, Iterator):
            yield "["
            yield from (f"{',' if at else ''}\n {_json(item)}" for at, item in enumerate(content))
            yield "\n]"
        else:
            yield _json(content, indent=1)
    yield "\n}\n"


@transaction.atomic
def delete_account(*users: User) -> None:
    """Delete all these accounts, or none. Games go first: that is slow, but blocks nobody."""
    leaving = {user.pk for user in users}
    admins = User.objects.filter(is_superuser=True, is_active=True)
    # Admins take turns, or the last two could leave at once.
    peers = admins.values_list("pk", flat=True) if admins.filter(pk__in=leaving) else []
    lock_accounts(*leaving.union(peers))
    if peers and not admins.exclude(pk__in=leaving).exists():
        raise Illegal(_("This is the only admin. Make another player an admin first."))
    for user in users:
        _delete_play(Player.objects.filter(user=user).first())
    for user in users:
        boards.forget(user)
        # From here on, nothing new can come to point at the account.
        list(User.objects.select_for_update().filter(pk=user.pk).values("pk"))
        _unname_in_admin_log(user)
        user.delete()


@transaction.atomic
def delete_guest(guest: Player) -> None:
    _delete_play(guest)


def _delete_play(player: Player | None) -> None:
    if player:
        stop_waiting_for(player)
        # With these locks a move in flight lands before its game is deleted, or finds no game.
        list(Player.objects.select_for_update().filter(pk=player.pk).values("pk"))
        list(player.games.select_for_update().values("pk"))
        _delete_in_bulk(player.games.all())
        _delete_in_bulk(RatingChange.objects.filter(rating__player=player))
        player.delete()


def _delete_in_bulk(rows: QuerySet[Any]) -> None:
    """Django would load each row, and send all their ids to every table that points at them."""
    meta = rows.model._meta
    for relation in meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            name = relation.field.name
            dependants = relation.related_model._base_manager.filter(**{f"{name}__in": rows})
            if relation.on_delete is CASCADE:
                dependants.delete()
            elif relation.on_delete is SET_NULL:
                dependants.update(**{name: None})
    ids, parameters = rows.values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {meta.db_table} WHERE id IN ({ids})", parameters)


def _unname_in_admin_log(user: User) -> None:
    """The log outlasts those in it, or staff could erase their changes by leaving."""
    about = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)
    )
    about.update(object_repr="a deleted account")
    changes = LogEntry.objects.filter(user=user)
    if changes.exists():
        stand_in = User.objects.create_user(f"{FORMER_STAFF}{user.pk})", is_active=False)
        boards.set_hidden(stand_in.pk, True)
        changes.update(user=stand_in)


def _account(user: User) -> dict[str, Any]:
    return {
        "name": user.username,
        **_fields(user, "email date_joined last_login renamed_at"),
        "former_names": list(user.former_names.order_by("until").values("name", "until")),
        "roles": [role.name for role in user.groups.all()],
        "api_tokens": [_fields(token, "created") for token in tokens_of(user)],
        # Without their secrets, which would sign in whoever found the file.
        "second_factors": list(
            factors_of(user).values("type", "created_at", "last_used_at", name=F("data__name"))
        ),
        "provider_links": [
            {**link.extra_data, **_fields(link, "date_joined last_login")}
            for link in SocialAccount.objects.filter(user=user)
        ],
        # Without their text, which may hold a reset link.
        "waiting_messages": list(user.outbox.values("channel", "expires_at")),
        "deals_seen_as_staff": list(seen_as_staff(user.pk).values("deal__code", "at")),
    }


def _games(player: Player | None) -> Iterator[dict[str, Any]]:
    # A hint that was never delivered does not count as help, so it stays unsaid.
    delivered = Hint.objects.filter(delivered_at__isnull=False)
    games = games_of(player).select_related("review").order_by("updated_at").iterator(_BATCH)
    while batch := list(islice(games, _BATCH)):
        logs = _rows_by_game(Action.objects.all(), batch, "version kind move cursor at")
        hints = _rows_by_game(delivered, batch, "version verdict move delivered_at")
        contests = contests_of(batch)
        for game in batch:
            details = {"log": logs[game.pk], "hints": hints[game.pk]}
            yield _game(game) | contests[game.deal_id] | details


def _rows_by_game(rows: QuerySet[Any], games: list[Game], names: str) -> dict[UUID, list[Any]]:
    """As plain values, because making a model of each action took most of a download's time."""
    found = defaultdict(list)
    for row in rows.filter(game__in=games).order_by("version").values("game", *names.split()):
        found[row.pop("game")].append(row)
    return found


def _game(game: Game) -> dict[str, Any]:
    review = getattr(game, "review", None)
    return {
        **_fields(game, "id level kind status assisted takebacks updated_at"),
        "ranked": game.is_ranked,
        "best_piles": game.best_piles or game.deal.size,
        "daily": game.daily and game.daily.date,
        "cards": game.deal.cards,
        "moves": game.line.split()[: game.cursor],
        "result": game.result and _fields(game.entry, "piles takebacks seconds late"),
        "reviewed_at": review and review.delivered_at,
    }


def _fields(record: object, names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names.split()}
