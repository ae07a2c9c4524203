from django import template
from django.contrib.auth.models import AbstractUser
from django.contrib.humanize.templatetags.humanize import intcomma, ordinal
from django.http import HttpRequest

from accounts.profiles import profile_of
from common.figures import duration
from game.play.models import Game
from game.play.players import find_player
from game.rules import DAILY_LEVELS, Level
from leaderboard.boards import own
from leaderboard.boards.listing import withholding_flag
from leaderboard.moderation.findings import in_readers_language
from leaderboard.moderation.models import Decision, Flag
from leaderboard.profiles.records import decisions_in_force, results_shown
from leaderboard.ratings.progress import Progress, progress_of
from leaderboard.seasons.streaks import Streak, streak_of_player

register = template.Library()
register.filter("clock", duration)
register.filter(in_readers_language)


@register.filter
def nth(rank: int) -> str:
    """1,234th."""
    return str(ordinal(rank)).replace(str(rank), intcomma(rank))


@register.filter
def moderators_note(flag: Flag) -> str:
    assert flag.entry.user_id
    voidings = decisions_in_force(flag.entry.user_id).filter(
        kind=Decision.Kind.VOID, entry=flag.entry
    )
    return voidings.values_list("note", flat=True).first() or ""


@register.simple_tag
def closed_daily_to_review(request: HttpRequest, level: Level) -> own.ClosedDaily | None:
    """This level's or, for someone who played only the other, that one's."""
    levels = sorted(DAILY_LEVELS, key=lambda each: each != level)
    offers = (own.closed_daily_to_review(find_player(request), each) for each in levels)
    return next(filter(None, offers), None)


@register.filter
def current_streak(request: HttpRequest) -> int:
    return streak_of_player(find_player(request)).current


@register.simple_tag
def own_streak(request: HttpRequest) -> Streak:
    return streak_of_player(find_player(request))


@register.simple_tag
def own_progress(user: AbstractUser) -> Progress:
    return progress_of(user, results_shown(user, user))


@register.filter
def streak_to_share(game: Game) -> int:
    """Today's streak would say nothing about an old daily, or about practice."""
    if game.result and game.is_sealed:
        return streak_of_player(game.player).current
    return 0


@register.inclusion_tag("leaderboard/_result_notice.html")
def result_notice(game: Game | None) -> dict[str, object]:
    """Why a game's result is off the boards, if it is: held, voided, late or a banned player's."""
    entry = getattr(game, "entry", None)
    if entry is None or entry.user_id is None:
        return {}
    return {
        "flag": withholding_flag(entry.pk, public=True),
        "banned": profile_of(entry.user_id).banned,
        "late": entry.late,
    }
