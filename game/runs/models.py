import uuid
from datetime import datetime

from django.db import models
from django.utils import timezone

from game.deals.days import today
from game.play.models import Game, Player


class Run(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, related_name="runs", on_delete=models.CASCADE)
    day = models.DateField(default=today, db_index=True)
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField(help_text="Each skip brings it forward.")
    score = models.PositiveSmallIntegerField(default=0, help_text="The rows folded.")
    rung = models.PositiveSmallIntegerField(default=0, help_text="That of the row in play.")
    is_too_fast = models.BooleanField(default=False, help_text="Held off the public boards.")

    def __str__(self) -> str:
        return f"run {self.id}"

    @property
    def is_over(self) -> bool:
        return self.is_over_at(timezone.now())

    def is_over_at(self, moment: datetime) -> bool:
        return moment >= self.ends_at


class RunRow(models.Model):
    """The game on one rung of a Run. It is made a rung early, so that the browser can hold it."""

    # The unique constraint is this column's index.
    run = models.ForeignKey(Run, related_name="rows", on_delete=models.CASCADE, db_index=False)
    rung = models.PositiveSmallIntegerField()
    game = models.OneToOneField(Game, related_name="run_row", on_delete=models.CASCADE)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_row_a_rung", fields=["run", "rung"])]

    def __str__(self) -> str:
        return f"rung {self.rung} of run {self.run_id}"
