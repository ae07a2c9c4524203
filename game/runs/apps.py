from django.apps import AppConfig


class RunsConfig(AppConfig):
    name = "game.runs"

    def ready(self) -> None:
        from game.play import signals
        from game.play.kinds import register_kind
        from game.play.models import Game
        from game.runs import runs
        from game.runs.kinds import RunKind

        register_kind(Game.Kind.RUN, RunKind())
        signals.commands_recorded.connect(runs.count_win)
        signals.guest_carried_over.connect(runs.carry_over_runs)
