from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "game.ratings"

    def ready(self) -> None:
        from game.play.signals import guest_carried_over
        from game.ratings.ratings import carry_over_ratings

        guest_carried_over.connect(carry_over_ratings)
