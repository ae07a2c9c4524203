from django.apps import AppConfig
from django.db.models.signals import post_save


class PuzzlesConfig(AppConfig):
    name = "game.puzzles"

    def ready(self) -> None:
        from game.coach.models import Review
        from game.play import signals
        from game.play.kinds import register_kind
        from game.play.models import Game
        from game.puzzles import attempts, mistakes
        from game.puzzles.kinds import PuzzleKind

        register_kind(Game.Kind.PUZZLE, PuzzleKind())
        signals.commands_recorded.connect(attempts.judge_commands)
        signals.exposure_recorded.connect(attempts.judge_help)
        signals.guest_carried_over.connect(attempts.carry_over_attempts)
        signals.guest_carried_over.connect(mistakes.carry_over_mistakes)
        post_save.connect(mistakes.note_mistake, sender=Review)
