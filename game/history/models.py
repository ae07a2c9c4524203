from django.db import models

from game.play.models import Game


class SentResult(models.Model):
    """How far the sender had got in the link that started a game. They may since have played on."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE)
    piles = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.piles} piles to beat"
