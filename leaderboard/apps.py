from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class LeaderboardConfig(AppConfig):
    name = "leaderboard"
    verbose_name = "Moderation"

    def ready(self) -> None:
        from accounts.signals import member_joined, member_leaving
        from game.play.signals import commands_recorded
        from game.races.signals import challenge_settled, event_opened, race_settled
        from leaderboard.chat import announcing
        from leaderboard.groups.views import join_at_sign_in
        from leaderboard.leagues import counting
        from leaderboard.runs.fair_play import check_speed
        from leaderboard.seasons.standings import add_to_group_boards, remove_from_group_boards

        user_logged_in.connect(join_at_sign_in)
        commands_recorded.connect(check_speed)
        member_joined.connect(add_to_group_boards)
        member_leaving.connect(remove_from_group_boards)
        member_joined.connect(counting.follow_membership)
        member_leaving.connect(counting.follow_membership)
        race_settled.connect(counting.follow_race)
        challenge_settled.connect(counting.follow_challenge)
        event_opened.connect(announcing.call_to_event)
        race_settled.connect(announcing.announce_race)
        challenge_settled.connect(announcing.announce_challenge)
