import hashlib
from functools import cached_property

from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accordion_site.owner.identity import logos
from common import site_name

PAGE_LENGTH = 50_000
STANDARD_ACCENT = "#0f5d5c"


class Identity(models.Model):
    """A single row: whose site this is. With every field empty, the site is plain Accordion."""

    name = models.CharField(max_length=40, blank=True)
    accent = models.CharField(
        max_length=7,
        default=STANDARD_ACCENT,
        blank=True,
        validators=[RegexValidator("^#[0-9a-f]{6}$", "Write a colour like #0f5d5c.")],
    )
    operator = models.CharField(max_length=100, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    about = models.TextField(max_length=PAGE_LENGTH, blank=True)
    terms = models.TextField(max_length=PAGE_LENGTH, blank=True)
    privacy = models.TextField(max_length=PAGE_LENGTH, blank=True)
    banner = models.CharField(max_length=300, blank=True)
    banner_from = models.DateTimeField(null=True, blank=True)
    banner_until = models.DateTimeField(null=True, blank=True)
    # The logo, as `logos.redraw` made it. The uploaded file is not kept.
    mark = models.BinaryField(default=b"")
    icon_192 = models.BinaryField(default=b"")
    icon_512 = models.BinaryField(default=b"")

    class Meta:
        default_permissions = ("change",)
        verbose_name_plural = "identity"

    def __str__(self) -> str:
        return "The site’s identity"

    @property
    def site_name(self) -> str:
        return self.name or site_name.DEFAULT

    @property
    def contact_url(self) -> str:
        return self.contact if "://" in self.contact else f"mailto:{self.contact}"

    @property
    def has_banner(self) -> bool:
        now = timezone.now()
        has_ended = self.banner_until is not None and self.banner_until <= now
        return bool(self.banner) and (self.banner_from or now) <= now and not has_ended

    @property
    def logo_digest(self) -> str:
        return hashlib.sha256(self.mark).hexdigest()[:12]

    @cached_property
    def is_logo_dark(self) -> bool:
        return bool(self.mark) and logos.is_dark(bytes(self.mark))

    @property
    def accent_url(self) -> str:
        """The stylesheet that recolours the site, if it needs one."""
        is_own = self.accent not in ("", STANDARD_ACCENT)
        return reverse("accent", args=[self.accent.removeprefix("#")]) if is_own else ""

    def logo_url(self, picture: str) -> str:
        return reverse("logo", args=[self.logo_digest, picture])


class Census(models.Model):
    """A single row: the audience as a worker last counted it, so that the admin need not."""

    counted_at = models.DateTimeField()
    days = models.JSONField(help_text="What `audience.counting.count_days` gave.")
    dailies = models.JSONField(help_text="What `audience.counting.count_dailies` gave.")

    class Meta:
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"the audience at {self.counted_at}"


class Heartbeat(models.Model):
    queue = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.queue} answered at {self.at}"


class Failure(models.Model):
    """One way in which a task has failed. Repeats are counted, so the table stays small."""

    task = models.TextField()
    error = models.TextField(help_text="The exception's class.")
    count = models.PositiveIntegerField(default=0)
    last_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="one_failure_a_kind", fields=["task", "error"])]

    def __str__(self) -> str:
        return f"{self.task}: {self.error}"


class Shortage(models.Model):
    """A single row: since when too few days have been ready, and when the next mail may go."""

    since = models.DateTimeField(null=True)
    quiet_until = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"short of dailies since {self.since}"
