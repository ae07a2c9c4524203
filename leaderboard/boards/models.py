import uuid

from django.db import models
from django.db.models import Q


class ClosedBoardsVersion(models.Model):
    """The one row whose value changes whenever a closed board does. Cache keys include it."""

    version = models.UUIDField(default=uuid.uuid4)

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(name="one_closed_boards_version", condition=Q(id=1))]

    def __str__(self) -> str:
        return str(self.version)
