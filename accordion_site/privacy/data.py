"""Everything that is kept about a player: handing it over, and deleting it."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import F, Prefetch
from django.utils.translation import gettext as _

from accounts.credentials import factors_of, tokens_of
from accounts.locks import lock_accounts
from accounts.models import PendingMail, User
from common.refusals import Illegal
from game.coach.models import Hint
from game.play.exposures import seen_as_staff
from game.play.games import games_of
from game.play.models import Game, Player
from game.puzzles.attempts import export_attempts
from game.puzzles.mistakes import export_mistakes
from game.races.personal import export_challenges, export_races, stop_waiting_for
from game.ratings.ratings import export_ratings
from leaderboard.profiles import privacy as boards

# No player can have such a name, because of its brackets.
FORMER_STAFF = "Former staff ("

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
        "ratings": export_ratings(player),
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
        PendingMail.objects.filter(recipients=[user.email]).delete()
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
        player.delete()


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
        "deals_seen_as_staff": list(seen_as_staff(user.pk).values("deal__code", "at")),
    }


def _games(player: Player | None) -> Iterator[dict[str, Any]]:
    # A hint that was never delivered does not count as help, so it stays unsaid.
    hints = Prefetch("hints", Hint.objects.filter(delivered_at__isnull=False).order_by("version"))
    games = games_of(player).select_related("review").prefetch_related("log", hints)
    for game in games.order_by("updated_at").iterator(20):
        yield _game(game)
        # This drops them. They point back at the game, and Python is slow to free such a circle.
        game.refresh_from_db(fields=["log", "hints"])


def _game(game: Game) -> dict[str, Any]:
    review = getattr(game, "review", None)
    return {
        **_fields(game, "id level kind status assisted takebacks updated_at"),
        "ranked": game.is_ranked,
        "best_piles": game.best_piles or game.deal.size,
        "daily": game.daily and game.daily.date,
        "cards": game.deal.cards,
        "moves": [str(move) for move in game.moves_made],
        "result": game.result and _fields(game.entry, "piles takebacks seconds late"),
        "log": [_fields(action, "version kind move cursor at") for action in game.log.all()],
        "hints": [_fields(hint, "version verdict move delivered_at") for hint in game.hints.all()],
        "reviewed_at": review and review.delivered_at,
    }


def _fields(record: object, names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names.split()}
