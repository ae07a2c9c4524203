"""What requests and replies hold. These classes also describe both in the schema."""

from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    IntegerField,
    SlugField,
    UUIDField,
)

from common.api import Serializer, StrictInteger
from game.races import challenges, lobbies
from game.races.models import (
    FEWEST_SECONDS,
    LEVELS,
    MOST_HOURS,
    MOST_ROUNDS,
    MOST_SECONDS,
    TITLE_LENGTH,
    State,
    Strength,
)

_LEVELS = [level.value for level in LEVELS]
_GROUP = "The code of a group of yours, to let in only its members."


class NicknameSerializer(Serializer):
    name = CharField(required=False, allow_blank=True, help_text="A guest's nickname.")


class NewRaceSerializer(NicknameSerializer):
    level = ChoiceField(_LEVELS, default=lobbies.DEFAULTS["level"])
    rounds = StrictInteger(min_value=1, max_value=MOST_ROUNDS, default=lobbies.DEFAULTS["rounds"])
    seconds = StrictInteger(
        min_value=FEWEST_SECONDS,
        max_value=MOST_SECONDS,
        default=lobbies.DEFAULTS["seconds"],
        help_text="Each round's time limit.",
    )
    group = SlugField(required=False, help_text=_GROUP)
    title = CharField(required=False, allow_blank=True, max_length=TITLE_LENGTH)
    starts_at = DateTimeField(
        required=False,
        allow_null=True,
        help_text="Within a year. The race then starts by itself, if a racer is there.",
    )


class RivalSerializer(Serializer):
    strength = ChoiceField(Strength.values, default=Strength.STEADY.value)


class RaceStandingSerializer(Serializer):
    rank = IntegerField()
    name = CharField()
    piles = IntegerField(help_text="The fewest reached in each round so far, added up.")
    seconds = IntegerField()


class RaceSerializer(Serializer):
    code = CharField(source="race.code")
    title = CharField(source="race.title", allow_blank=True)
    starts_at = DateTimeField(source="race.starts_at", allow_null=True)
    state = ChoiceField(State.values)
    level = ChoiceField(_LEVELS, source="race.level")
    round = IntegerField(source="race.round_number", help_text="0 in the lobby.")
    rounds = IntegerField(source="race.round_count")
    seconds = IntegerField(source="race.seconds")
    opens_at = DateTimeField(source="race.current.opens_at", allow_null=True)
    closes_at = DateTimeField(source="race.current.closes_at", allow_null=True)
    hosting = BooleanField(help_text="You are its host.")
    game = UUIDField(allow_null=True, help_text="Your game in this round, once that has started.")
    standings = RaceStandingSerializer(many=True)


class NewChallengeSerializer(Serializer):
    level = ChoiceField(_LEVELS, default=challenges.DEFAULTS["level"])
    hours = StrictInteger(min_value=1, max_value=MOST_HOURS, default=challenges.DEFAULTS["hours"])
    group = SlugField(required=False, help_text=_GROUP)


class ChallengeStandingSerializer(Serializer):
    rank = IntegerField()
    name = CharField(source="challenger.name")
    piles = IntegerField(source="entry.piles")
    takebacks = IntegerField(source="entry.takebacks")
    seconds = IntegerField(source="entry.seconds")


class ChallengeSerializer(Serializer):
    code = CharField(source="challenge.code")
    level = ChoiceField(_LEVELS, source="challenge.deal.level")
    closes_at = DateTimeField(source="challenge.closes_at")
    standings = ChallengeStandingSerializer(many=True)
