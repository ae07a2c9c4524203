"""What requests may hold. Types are strict: "3" is not a version, and "no" confirms nothing."""

from datetime import date
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from game.deals.converters import DayConverter
from game.rules import Level
from game.solver.bands import Difficulty

Serializer = serializers.Serializer[Any]


def read(shape: type[Serializer], request: Request) -> dict[str, Any]:
    serializer = shape(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


class StrictInteger(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        return data if type(data) is int else self.fail("invalid")


class StrictBoolean(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        return data if type(data) is bool else self.fail("invalid")


class NewGameSerializer(Serializer):
    level = serializers.ChoiceField([level.value for level in Level])
    daily = serializers.RegexField(
        f"^({DayConverter.regex})$",
        default=None,
        allow_null=True,
        error_messages={"invalid": "Write today, or a date as YYYY-MM-DD."},
        help_text="`today` or a date. Leave it out for a practice game.",
    )
    difficulty = serializers.ChoiceField(
        [difficulty.value for difficulty in Difficulty],
        default=Difficulty.MEDIUM.value,
        help_text="For a practice game.",
    )

    def validate_daily(self, text: str | None) -> date | None:
        try:
            return DayConverter().to_python(text) if text else None
        except ValueError:
            raise serializers.ValidationError("There is no such date.") from None


class VersionSerializer(Serializer):
    version = StrictInteger(min_value=0, help_text="The game's version as you last saw it.")


class MoveSerializer(VersionSerializer):
    move = serializers.CharField(help_text="One of the game's `legal_moves`, such as `7H>7C`.")


class ConfirmSerializer(Serializer):
    confirm = StrictBoolean(
        default=False, help_text="Needed on an open daily, where help freezes your result."
    )


class AskHintSerializer(VersionSerializer, ConfirmSerializer):
    pass
