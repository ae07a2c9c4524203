from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class PlayConfig(AppConfig):
    name = "game.play"

    def ready(self) -> None:
        from game.play.carry_over import carry_over_at_sign_in
        from game.play.middleware import note_sign_out

        user_logged_in.connect(carry_over_at_sign_in)
        user_logged_out.connect(note_sign_out)
