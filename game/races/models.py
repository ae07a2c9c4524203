from datetime import UTC, datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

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
TITLE_LENGTH = 60
# From the end of an event's round to the cards of its next.
PAUSE = timedelta(seconds=20)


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


class Weekly(models.Model):
    """A race or a challenge that comes back every week: a group's, or else a public one."""

    class Kind(models.TextChoices):
        RACE = "race"
        CHALLENGE = "challenge"

    group = models.ForeignKey(Group, null=True, related_name="+", on_delete=models.CASCADE)
    kind = models.CharField(max_length=9, choices=Kind)
    title = models.CharField(max_length=TITLE_LENGTH)
    level = models.CharField(max_length=7, choices=LEVEL_CHOICES)
    round_count = models.PositiveSmallIntegerField(help_text="A race's.")
    seconds = models.PositiveSmallIntegerField(help_text="A race's time limit for each round.")
    hours = models.PositiveSmallIntegerField(help_text="How long a challenge is open.")
    weekday = models.PositiveSmallIntegerField(help_text="Monday is 0.")
    time = models.TimeField(help_text="On the zone's clocks.")
    zone = models.CharField(max_length=64)
    next_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.title

    def first_after(self, moment: datetime) -> datetime:
        """A time that a change of clocks skips comes an hour later; one that it repeats, once."""
        zone = ZoneInfo(self.zone)
        today = moment.astimezone(zone).date()
        day = today - timedelta(days=(today.weekday() - self.weekday) % 7)
        while (start := datetime.combine(day, self.time, zone).astimezone(UTC)) <= moment:
            day += timedelta(weeks=1)
        return start


class MembersOnly(NotAllowed):
    def __init__(self) -> None:
        super().__init__(gettext("This is only for the members of a group."))


class ForGroup(models.Model):
    """A race or a challenge, which may be limited to the members of a group."""

    title = models.CharField(max_length=TITLE_LENGTH, blank=True, default="")
    weekly = models.ForeignKey(Weekly, null=True, on_delete=models.SET_NULL)
    is_listed = models.BooleanField(default=False, help_text="A public event, on the Race page.")
    is_settled = models.BooleanField(default=False, help_text="Its places and ratings are stored.")
    group = models.ForeignKey(Group, null=True, on_delete=models.SET_NULL)
    # It outlasts the group, so that deleting one opens nothing to strangers.
    members_only = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def require_admitted(self, user_id: int | None) -> None:
        members = Membership.objects.filter(group=self.group_id, user=user_id)
        if self.members_only and not members.exists():
            raise MembersOnly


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
    rounds_dropped = models.PositiveSmallIntegerField(
        default=0, help_text="How many it lost by ending early. A rematch has them again."
    )
    starts_at = models.DateTimeField(null=True, help_text="Makes it an event, which runs itself.")
    is_announced = models.BooleanField(default=False, help_text="`event_opened` has been sent.")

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
    def name(self) -> str:
        return self.title or gettext("%(level)s race") % {"level": self.get_level_display()}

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
    def next_round_at(self) -> datetime | None:
        """When an event that is waiting for a round should show its cards."""
        if self.starts_at is None or self.current is None:
            return self.starts_at
        return self.current.closes_at + PAUSE if self.state == State.BETWEEN else None

    def drop_later_rounds(self) -> None:
        """Make the round just played the last. The race must be locked."""
        self.rounds_dropped += self.round_count - self.round_number
        self.round_count = self.round_number
        self.save(update_fields=["round_count", "rounds_dropped"])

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
        indexes = [
            models.Index(
                name="unsettled_challenges", fields=["is_listed"], condition=Q(is_settled=False)
            )
        ]

    def __str__(self) -> str:
        return f"challenge {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.code])

    @property
    def name(self) -> str:
        level = self.deal.get_level_display()
        return self.title or gettext("%(level)s challenge") % {"level": level}


class Named(models.Model):
    """A player as the others in a race or a challenge know them."""

    player = models.ForeignKey(Player, null=True, on_delete=models.CASCADE, db_index=False)
    nickname = models.CharField(max_length=30, blank=True, help_text="Blank for an account's name.")
    place = models.PositiveSmallIntegerField(
        null=True, help_text="Stored for good at the end. Null for playing alone, or not at all."
    )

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
    is_organiser = models.BooleanField(default=False, help_text="Scheduled this event.")
    wants_reminder = models.BooleanField(default=False, help_text="False again once it is sent.")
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
