from datetime import datetime
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Group, Membership
from common.refusals import NotAllowed
from game.deals.models import Contest, Deal, level_choices
from game.play.models import Player
from game.races.codes import key_for, new_challenge_code, new_race_code
from game.rules import Level

LEVELS = (Level.SPRINT, Level.RELAXED, Level.CLASSIC)
LEVEL_CHOICES = level_choices(LEVELS)
MOST_PLAYERS = 200
MOST_ROUNDS = 10
FEWEST_SECONDS, MOST_SECONDS = 30, 15 * 60
MOST_HOURS = 7 * 24


class State(models.TextChoices):
    LOBBY = "lobby", _("In the lobby")
    COUNTDOWN = "countdown", _("Starting")
    PLAYING = "playing", _("Under way")
    BETWEEN = "between", _("Between rounds")
    FINISHED = "finished", _("Finished")


class Strength(models.TextChoices):
    GENTLE = "gentle", _("Gentle")
    STEADY = "steady", _("Steady")
    SHARP = "sharp", _("Sharp")


class ForGroup(models.Model):
    """A race or a challenge, which may be limited to the members of a group."""

    group = models.ForeignKey(Group, null=True, on_delete=models.SET_NULL)
    # It outlasts the group, so that deleting one opens nothing to strangers.
    members_only = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def require_admitted(self, user_id: int | None) -> None:
        members = Membership.objects.filter(group=self.group_id, user=user_id)
        if self.members_only and not members.exists():
            raise members_only()


def members_only() -> NotAllowed:
    return NotAllowed(gettext("This is only for the members of a group. Sign in as one of them."))


class Race(ForGroup):
    """A live race. Its state follows from its latest round and the clock, with no worker."""

    code = models.SlugField(unique=True, default=new_race_code)
    level = models.CharField(max_length=7, choices=LEVEL_CHOICES)
    round_count = models.PositiveSmallIntegerField()
    seconds = models.PositiveSmallIntegerField(help_text="Each round's time limit.")
    is_public = models.BooleanField(default=False, help_text="Among strangers, with no host.")
    is_locked = models.BooleanField(default=False)
    current = models.OneToOneField("Round", null=True, related_name="+", on_delete=models.SET_NULL)
    rematch = models.OneToOneField("self", null=True, related_name="+", on_delete=models.SET_NULL)
    created_at = models.DateTimeField(default=timezone.now)
    is_settled = models.BooleanField(default=False, help_text="Its places and ratings are stored.")

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(
                name="unsettled_races", fields=["is_public"], condition=Q(is_settled=False)
            )
        ]

    def __str__(self) -> str:
        return f"race {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.code])

    @property
    def invitation(self) -> str:
        """The link to share. Its key admits even people whose address has used up its guesses."""
        return f"{self.get_absolute_url()}?key={key_for(self.code, 'invitation')}"

    @property
    def round_number(self) -> int:
        return self.current.number if self.current else 0

    @property
    def state(self) -> State:
        return self.state_at(timezone.now())

    def state_at(self, moment: datetime) -> State:
        if self.current is None:
            return State.LOBBY
        if moment < self.current.opens_at:
            return State.COUNTDOWN
        if moment < self.current.closes_at:
            return State.PLAYING
        return State.BETWEEN if self.current.number < self.round_count else State.FINISHED

    @property
    def running_round(self) -> "Round | None":
        """The round that is counting down or being played."""
        return self.current if self.current and not self.current.is_closed else None


class Round(Contest):
    race = models.ForeignKey(Race, related_name="rounds", on_delete=models.CASCADE, db_index=False)
    number = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="one_round_a_number", fields=["race", "number"])
        ]

    def __str__(self) -> str:
        return f"round {self.number} of {self.race}"


class Challenge(Contest, ForGroup):
    code = models.SlugField(unique=True, default=new_challenge_code)
    maker = models.ForeignKey(Player, null=True, related_name="+", on_delete=models.SET_NULL)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"challenge {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.code])


class Named(models.Model):
    """A player as the others in a race or a challenge know them."""

    player = models.ForeignKey(Player, null=True, on_delete=models.CASCADE, db_index=False)
    nickname = models.CharField(max_length=30, blank=True, help_text="Blank for an account's name.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @cached_property
    def username(self) -> str | None:
        """`names.listed` fills this in."""
        return self.player.user.get_username() if self.player and self.player.user else None

    @property
    def name(self) -> str:
        return self.nickname or self.username or ""


class Racer(Named):
    """Someone in a race. A simulated rival has no player."""

    class Gone(models.TextChoices):
        LEFT = "left"
        REMOVED = "removed"

    race = models.ForeignKey(Race, related_name="racers", on_delete=models.CASCADE)
    plays = models.BooleanField(default=True, help_text="False for a host who only hosts.")
    gone = models.CharField(max_length=7, choices=Gone, blank=True)
    out_of = models.ForeignKey(
        Round,
        null=True,
        related_name="+",
        on_delete=models.SET_NULL,
        help_text="The latest round that they gave up, left or were removed from.",
    )
    is_rated = models.BooleanField(default=False, help_text="Joined a public race as an account.")
    place = models.PositiveSmallIntegerField(null=True, help_text="Null until it is settled.")
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    strength = models.CharField(max_length=6, choices=Strength, blank=True)
    script = models.JSONField(default=list, help_text="A simulated rival's [second, line] pairs.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="one_racer_a_player", fields=["player", "race"])
        ]


class Challenger(Named):
    challenge = models.ForeignKey(Challenge, related_name="challengers", on_delete=models.CASCADE)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="one_challenger_a_player", fields=["player", "challenge"])
        ]


class Spare(models.Model):
    """A solved deal that nobody has seen. Its row goes when a round or a challenge takes it."""

    deal = models.OneToOneField(Deal, primary_key=True, related_name="+", on_delete=models.CASCADE)
    race = models.ForeignKey(
        Race,
        null=True,
        related_name="spares",
        on_delete=models.SET_NULL,
        help_text="Kept for a later round of this race.",
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"spare deal {self.pk}"
