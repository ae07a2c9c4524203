from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class LeaderboardConfig(AppConfig):
    name = "leaderboard"
    verbose_name = "Moderation"

    def ready(self) -> None:
        from leaderboard.groups.views import join_at_sign_in

        user_logged_in.connect(join_at_sign_in)
