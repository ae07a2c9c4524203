"""Which pages a browser stores for a visitor. It fetches one again when the page's tag changes."""

from hashlib import sha256
from typing import Any, NamedTuple

from django.db.models import Count, Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language

from game.deals.dailies import find_daily
from game.deals.days import next_daily_at, today
from game.guide.templatetags.guide import is_newcomer
from game.play.games import games_of
from game.play.kinds import kind_of
from game.play.models import Game, Player
from game.play.next_daily import front_levels
from game.play.players import find_player
from game.play.preferences import preferences_of
from game.play.table import addresses
from game.puzzles.models import Attempt
from game.rules import Status

MOST_UNFINISHED = 10
# The cards of a race, a challenge, a Run and a rated puzzle are hidden, so they are never stored.
_OPEN_CARDS = (
    Q(kind=Game.Kind.PRACTICE)
    | Q(kind=Game.Kind.CONTEST, deal__contest__daily__isnull=False)
    | Q(attempt__purpose__in=[Attempt.Purpose.UNRATED, Attempt.Purpose.MISTAKE])
)


class Listed(NamedTuple):
    game: Game

    @property
    def title(self) -> str:
        return kind_of(self.game).title(self.game)

    @property
    def path(self) -> str:
        """An open daily has its date in its address, so that it cannot pass for another day's."""
        if (daily := self.game.daily) and daily.is_open:
            return reverse("daily", args=[daily.date, daily.level])
        return addresses.table_url(self.game)


def todays_games(player: Player | None) -> list[Listed]:
    """The one that `/` opens comes first."""
    dailies = filter(None, (find_daily(today(), level) for level in front_levels(player)))
    return [Listed(addresses.daily_game(player, daily)) for daily in dailies]


def unfinished_games(player: Player | None) -> list[Listed]:
    games = games_of(player).filter(_OPEN_CARDS).exclude(status=Status.WON)
    games = games.exclude(deal__contest__daily__date=today()).order_by("-updated_at")
    return list(map(Listed, games[:MOST_UNFINISHED]))


def contents_for(request: HttpRequest) -> dict[str, Any]:
    player = find_player(request)
    dailies, unfinished = todays_games(player), unfinished_games(player)
    look = (request.user.get_username(), get_language(), preferences_of(player))
    seat = (addresses.visitor_name(request), is_newcomer(request), today())
    progress = [(each.game.version, each.game.assisted) for each in dailies]
    counts = dict(player.games.values_list("kind").annotate(Count("pk"))) if player else {}
    facts = {
        **{each.path: (seat, progress) for each in dailies},
        reverse("offline"): sorted(each.path for each in dailies + unfinished),
        reverse("how-to-play"): today(),
        reverse("offline-practice"): (seat, counts.get(Game.Kind.PRACTICE)),
        reverse("offline-puzzles"): (seat, counts.get(Game.Kind.PUZZLE)),
        **{each.path: each.game.version for each in unfinished},
    }
    return {
        "account": request.user.pk,
        "pages": {path: _tag(look, fact) for path, fact in facts.items()},
        "today": _todays_addresses(dailies),
        "secondsLeft": (next_daily_at() - timezone.now()).total_seconds(),
        "standIns": {reverse(name): reverse(f"offline-{name}") for name in ("practice", "puzzles")},
    }


def _todays_addresses(dailies: list[Listed]) -> dict[str, str]:
    """The stored page that each address shows until the day ends."""
    paths = {reverse("home"): each.path for each in dailies[:1]}
    for each in dailies:
        level = each.game.level.value
        names = reverse(level), reverse("daily", args=["today", level]), each.path
        paths |= dict.fromkeys([*names, addresses.table_url(each.game)], each.path)
    return paths


def _tag(*facts: object) -> str:
    return sha256(repr(facts).encode()).hexdigest()[:12]
