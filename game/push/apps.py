from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class PushConfig(AppConfig):
    name = "game.push"

    def ready(self) -> None:
        from game.play.signals import guest_carried_over
        from game.push import subscriptions

        guest_carried_over.connect(subscriptions.carry_over)
        user_logged_out.connect(subscriptions.unsubscribe)
