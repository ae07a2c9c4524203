"""The moderators' two sections of the admin. `moderation.views` holds their views."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import URLPattern, path

from leaderboard.moderation import decisions
from leaderboard.moderation import views as moderating
from leaderboard.moderation.models import Decision, Flag


class ModeratorsAdmin(admin.ModelAdmin[Any]):
    """Has none of the stock pages, so nothing is changed but through a logged decision."""

    views: list[tuple[str, Any, str]]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(decisions.MODERATE)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        guard = permission_required(decisions.MODERATE, raise_exception=True)
        return [
            path(route, self.admin_site.admin_view(guard(view)), name=name)
            for route, view, name in self.views
        ]


@admin.register(Flag)
class QueueAdmin(ModeratorsAdmin):
    views = [
        ("", moderating.queue, "leaderboard_flag_changelist"),
        ("players/<int:user_id>/", moderating.player, "moderate-player"),
        ("players/<int:user_id>/decide/", moderating.decide_player, "decide-player"),
        ("results/<int:entry_id>/", moderating.replay, "moderate-replay"),
        ("results/<int:entry_id>/decide/", moderating.decide_result, "decide-result"),
        ("runs/<uuid:run_id>/clear/", moderating.clear_run, "clear-run"),
    ]

    def summary(self, request: HttpRequest) -> str:
        flags, names = decisions.held_flags().count(), decisions.reported_users().count()
        flags += decisions.recently_held_runs().count()
        if not flags + names:
            return "Nothing is waiting."
        return (
            f"Waiting: {flags} flagged result{pluralize(flags)} "
            f"and {names} reported name{pluralize(names)}."
        )


@admin.register(Decision)
class LogAdmin(ModeratorsAdmin):
    views = [
        ("", moderating.log, "leaderboard_decision_changelist"),
        ("<int:decision_id>/reverse/", moderating.reverse_decision, "reverse-decision"),
    ]

    def summary(self, request: HttpRequest) -> str:
        return "Every decision by a moderator. Any of them can be reversed."
