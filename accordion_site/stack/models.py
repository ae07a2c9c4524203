from django.db import models


class CacheEntry(models.Model):
    """The table behind the `default` cache. As a model it is made by `migrate` like any other."""

    cache_key = models.CharField(primary_key=True, max_length=255)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.cache_key
