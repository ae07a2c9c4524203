from django.db import models

from game.play.models import Player


class FinishedDrill(models.Model):
    """A row of a lesson that a player has folded into one pile."""

    # The unique constraint is this column's index.
    player = models.ForeignKey(Player, related_name="+", on_delete=models.CASCADE, db_index=False)
    lesson = models.CharField(max_length=30, help_text="Its slug.")
    number = models.PositiveSmallIntegerField(help_text="Which of the lesson's drills, from 1.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_finish", fields=["player", "lesson", "number"])
        ]

    def __str__(self) -> str:
        return f"{self.lesson} {self.number}, finished by {self.player}"
