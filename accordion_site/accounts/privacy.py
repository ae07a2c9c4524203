"""Everything that is kept about a player: handing it over, and deleting it."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Prefetch

from accordion_site.accounts.credentials import tokens_of
from accordion_site.accounts.models import PendingMail, User
from game.coach.models import Hint
from game.common.refusals import Illegal
from game.play.exposures import seen_as_staff
from game.play.games import games_of
from game.play.models import Game, Player
from leaderboard.profiles import privacy as boards

# No player can have such a name, because of its brackets.
FORMER_STAFF = "Former staff ("


def export(user: User | None, player: Player | None) -> dict[str, Any]:
    # A hint that was never delivered does not count as help, so it stays unsaid.
    hints = Prefetch("hints", Hint.objects.filter(delivered_at__isnull=False).order_by("version"))
    games = games_of(player).select_related("review").prefetch_related("log", hints)
    return {
        "account": user and _account(user),
        "leaderboards": user and boards.export_for(user),
        "player": player and _fields(player, "preferences last_seen"),
        "help": player and list(player.exposures.values("deal__code", "kind", "at")),
        "games": [_game(game) for game in games.order_by("updated_at").iterator(100)],
    }


@transaction.atomic
def delete_account(user: User) -> None:
    boards.forget(user)
    if list(User.objects.filter(is_superuser=True, is_active=True)) == [user]:
        raise Illegal("This is the only admin. Make another player an admin first.")
    if player := Player.objects.filter(user=user).first():
        delete_player(player)
    _unname_in_admin_log(user)
    PendingMail.objects.filter(recipients=[user.email]).delete()
    user.delete()


@transaction.atomic
def delete_player(player: Player) -> None:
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
        **_fields(user, "email date_joined last_login"),
        "roles": [role.name for role in user.groups.all()],
        "api_tokens": [_fields(token, "created") for token in tokens_of(user)],
        "deals_seen_as_staff": list(seen_as_staff(user.pk).values("deal__code", "at")),
    }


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
        "hints": [
            _fields(hint, "version verdict move delivered_at")
            for hint in game.hints.all()
            if not game.is_sealed
        ],
        "reviewed_at": review and review.delivered_at,
    }


def _fields(record: object, names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names.split()}
