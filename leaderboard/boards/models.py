import uuid

from django.db import models


class ClosedBoardsVersion(models.Model):
    """A row is added whenever a closed board changes. Cache keys include the ids of all rows."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.id)
