from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class LeaderboardConfig(AppConfig):
    name = "leaderboard"
    verbose_name = "Moderation"

    def ready(self) -> None:
        from accounts.signals import member_joined, member_leaving
        from leaderboard.groups.views import join_at_sign_in
        from leaderboard.seasons.standings import add_to_group_boards, remove_from_group_boards

        user_logged_in.connect(join_at_sign_in)
        member_joined.connect(add_to_group_boards)
        member_leaving.connect(remove_from_group_boards)
