from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class RacesConfig(AppConfig):
    name = "game.races"

    def ready(self) -> None:
        from accounts.signals import member_leaving
        from game.deals.models import Contest
        from game.play.kinds import register_kind
        from game.play.signals import commands_recorded, guest_carried_over
        from game.races import kinds, names, personal, rounds

        register_kind(Contest.Kind.ROUND, kinds.RoundKind())
        register_kind(Contest.Kind.CHALLENGE, kinds.ChallengeKind())
        commands_recorded.connect(rounds.note_move)
        member_leaving.connect(personal.leave_groups_races)
        post_save.connect(names.give_way_to_renamed, sender=settings.AUTH_USER_MODEL)
        guest_carried_over.connect(personal.carry_over_places)
