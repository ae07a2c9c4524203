from django.apps import AppConfig


class RacingConfig(AppConfig):
    name = "leaderboard.racing"

    def ready(self) -> None:
        from game.races.community import register_community
        from leaderboard.racing.community import GroupsAndBans

        register_community(GroupsAndBans())
