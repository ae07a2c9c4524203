from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Upper
from django.db.models.lookups import Exact
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy

from accounts import names
from accounts.names import Likeness

# How long a name that was changed is kept from other players.
NAME_HELD = timedelta(days=90)


def _is_like(field: str, name: str) -> Q:
    return Q(Exact(Likeness(field), Likeness(Value(name)))) | Q(**{f"{field}__iexact": name})


class UserManager(auth.UserManager["User"]):
    def like(self, name: str) -> QuerySet["User"]:
        """The accounts whose names this one could pass for."""
        return self.filter(_is_like("username", name))

    def called(self, name: str) -> "User | None":
        """Whom someone means by a name, however their keyboard spells it."""
        return self.filter(username__iexact=name).first() or self.like(name).first()

    def once_called(self, name: str) -> "User | None":
        former = FormerName.like(name).last()
        return former.user if former else None

    def signing_in_as(self, name: str) -> "User | None":
        """Whose name it is or was. A name that had to make way for a look-alike is still theirs."""
        holder = self.called(name)
        if holder is None:
            return self.once_called(name)
        since = holder.renamed_at or holder.date_joined
        former = FormerName.objects.filter(name__iexact=name, until__gte=since).last()
        return former.user if former and holder.username.upper() != name.upper() else holder

    def is_taken(self, name: str, *, asker: int | None = None) -> bool:
        if holders := set(self.like(name).values_list("pk", flat=True)):
            return holders != {asker}
        return FormerName.held(name).exclude(user=asker).exists()

    def get_by_natural_key(self, username: str | None) -> "User":
        """`createsuperuser` asks this whether a name is taken."""
        name = User.normalize_username(username or "")
        if self.is_taken(name) and (user := self.called(name) or self.once_called(name)):
            return user
        raise User.DoesNotExist


class User(auth.AbstractUser):
    """An account. Its username is the player's public name."""

    username = models.CharField(
        gettext_lazy("name"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate_name],
        error_messages={"unique": names.TAKEN},
    )
    first_name = last_name = None  # type: ignore[assignment]
    # By the player themselves. A moderator's rename does not count.
    renamed_at = models.DateTimeField(null=True, editable=False)
    # Raising it ends every session.
    session_generation = models.PositiveIntegerField(default=0, db_default=0, editable=False)

    objects = UserManager()  # type: ignore[misc]

    class Meta:
        verbose_name = "player"
        constraints = [
            models.UniqueConstraint(Likeness("username"), name="one_name_a_likeness"),
            # Greek Ν and ν are one letter, yet look like N and v. Signing in uses this index too.
            models.UniqueConstraint(Upper("username"), name="one_name_in_any_case"),
        ]

    def save(self, **options: Any) -> None:
        """Every rename comes through here, whichever package makes it, and so is remembered."""
        fields = options.get("update_fields")
        if self.pk is None or (fields is not None and "username" not in fields):
            return super().save(**options)
        with transaction.atomic():
            stored = User.objects.filter(pk=self.pk).select_for_update(no_key=True)
            before = stored.values_list("username", flat=True).first()
            super().save(**options)
            if before and before != self.username:
                self.former_names.create(name=before)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        # Django would normalise only afterwards, and normalising can lengthen a name.
        self.username = names.normalise(self.username)
        super().clean_fields(exclude)

    def clean(self) -> None:
        super().clean()
        # The constraints would report it too, but once each and not beside the field.
        if "\0" not in self.username and User.objects.is_taken(self.username, asker=self.pk):
            raise ValidationError({"username": names.TAKEN})

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return names.normalise(username)

    def get_session_auth_hash(self) -> str:
        """A session is good while this stays the same. Django's covers only the password."""
        return self._with_generation(super().get_session_auth_hash(), settings.SECRET_KEY)

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        by_password = super().get_session_auth_fallback_hash()
        return map(self._with_generation, by_password, settings.SECRET_KEY_FALLBACKS)

    def _with_generation(self, by_password: str, key: str) -> str:
        if not self.session_generation:
            return by_password
        signed = f"{by_password} {self.session_generation}"
        return salted_hmac("session_generation", signed, key, algorithm="sha256").hexdigest()

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class FormerName(models.Model):
    """A name that an account once had. It still signs in, until someone else takes it."""

    user = models.ForeignKey(User, related_name="former_names", on_delete=models.CASCADE)
    name = models.CharField(max_length=names.MAX_LENGTH)
    until = models.DateTimeField(default=timezone.now)
    # Otherwise staff took it away.
    given_up = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [
            models.Index(Likeness("name"), name="former_name_likeness"),
            models.Index(Upper("name"), name="former_name_in_any_case"),
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def like(cls, name: str) -> QuerySet["FormerName"]:
        return cls.objects.filter(_is_like("name", name)).order_by("until", "pk")

    @classmethod
    def held(cls, name: str) -> QuerySet["FormerName"]:
        return cls.like(name).filter(until__gt=timezone.now() - NAME_HELD)
