from collections.abc import Collection

from django.contrib.auth import models as auth
from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Upper
from django.utils import timezone

from accordion_site.accounts import names
from accordion_site.accounts.names import Likeness


class UserManager(auth.UserManager["User"]):
    def like(self, name: str) -> QuerySet["User"]:
        """Those whose names this one could pass for."""
        users = self.alias(likeness=Likeness("username"))
        return users.filter(Q(likeness=Likeness(Value(name))) | Q(username__iexact=name))

    def get_by_natural_key(self, username: str | None) -> "User":
        """`createsuperuser` asks this whether a name is taken."""
        if user := self.like(User.normalize_username(username or "")).first():
            return user
        raise User.DoesNotExist


class User(auth.AbstractUser):
    """An account. Its username is the player's public name."""

    username = models.CharField(
        "name",
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate_name],
        error_messages={"unique": names.TAKEN},
    )
    first_name = last_name = None  # type: ignore[assignment]

    objects = UserManager()  # type: ignore[misc]

    class Meta:
        verbose_name = "player"
        constraints = [
            models.UniqueConstraint(Likeness("username"), name="one_name_a_likeness"),
            # Greek Ν and ν are one letter, yet look like N and v. Signing in uses this index too.
            models.UniqueConstraint(Upper("username"), name="one_name_in_any_case"),
        ]

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        # Django would normalise only afterwards, and normalising can lengthen a name.
        self.username = names.normalise(self.username)
        super().clean_fields(exclude)

    def clean(self) -> None:
        super().clean()
        # The constraints would report it too, but once each and not beside the field.
        if "\0" not in self.username and User.objects.like(self.username).exclude(pk=self.pk):
            raise ValidationError({"username": names.TAKEN})

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return names.normalise(username)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class PendingMail(models.Model):
    """A message that the mail server has yet to take."""

    recipients = ArrayField(models.TextField())
    sender = models.TextField()
    subject = models.TextField()
    body = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.subject
