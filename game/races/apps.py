from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "game.races"

    def ready(self) -> None:
        from game.deals.models import Contest
        from game.play.kinds import register_kind
        from game.play.signals import commands_recorded, guest_carried_over
        from game.races import kinds, personal, rounds

        register_kind(Contest.Kind.ROUND, kinds.RoundKind())
        register_kind(Contest.Kind.CHALLENGE, kinds.ChallengeKind())
        commands_recorded.connect(rounds.end_at_last_win)
        guest_carried_over.connect(personal.carry_over_places)
