from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class CourseConfig(AppConfig):
    name = "game.puzzles.course"

    def ready(self) -> None:
        from game.play.signals import guest_carried_over
        from game.puzzles.course import progress

        guest_carried_over.connect(progress.carry_over_rows)
        user_logged_in.connect(progress.import_cookie)
