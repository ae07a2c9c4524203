"""What requests and replies hold. These classes also describe both in the schema."""

from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiResponse
from rest_framework.exceptions import ValidationError
from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateField,
    DateTimeField,
    IntegerField,
    ListField,
    RegexField,
    SerializerMethodField,
    UUIDField,
)

from common.api import ErrorSerializer, LinksSerializer, Serializer, StrictInteger
from game.deals.converters import DayConverter
from game.play.models import Game
from game.rules import DAILY_LEVELS, Level, Status
from game.solver.bands import Difficulty


class ClueField(CharField):
    def __init__(self) -> None:
        about = "A rank, such as `Q`, whose cards are worth keeping uncovered. Null if none."
        super().__init__(source="deal.clue", allow_null=True, help_text=about)

    def to_representation(self, value: str) -> Any:
        return value or None


class DailySerializer(Serializer):
    date = DateField()
    level = ChoiceField([level.value for level in DAILY_LEVELS])
    goal = IntegerField(source="deal.goal", help_text="The game is won at this many piles.")
    cards = ListField(source="deal.row.tops", child=CharField())
    clue = ClueField()
    title = CharField(allow_blank=True)
    note = CharField(allow_blank=True)
    closes_at = DateTimeField()


class PileSerializer(Serializer):
    top = CharField()
    size = IntegerField()


class GameSummarySerializer(Serializer):
    id = UUIDField()
    version = IntegerField(help_text="It rises with every move, undo, redo and restart.")
    status = ChoiceField([status.value for status in Status])
    level = ChoiceField([level.value for level in Level])
    daily = DateField(source="daily.date", allow_null=True, help_text="Null for a practice deal.")
    ranked = BooleanField(source="is_ranked")
    best_piles = SerializerMethodField()
    takebacks = IntegerField()
    assisted = BooleanField(help_text="You have had help with these cards, in any game.")
    updated_at = DateTimeField()

    def get_best_piles(self, game: Game) -> int:
        return game.best_piles or game.deal.size


class GameListSerializer(LinksSerializer):
    results = GameSummarySerializer(many=True)


class GameSerializer(GameSummarySerializer):
    goal = IntegerField(source="deal.goal")
    clue = ClueField()
    piles = PileSerializer(source="row.piles", many=True)
    legal_moves = SerializerMethodField(help_text="Empty once the game is stuck or won.")
    moves = ListField(source="moves_made", child=CharField(), help_text="The moves that stand.")
    can_undo = BooleanField(source="state.can_undo")
    can_redo = BooleanField(source="state.can_redo")

    def get_legal_moves(self, game: Game) -> list[str]:
        return [] if game.status == Status.WON else list(map(str, game.row.legal_moves()))


class ConflictSerializer(ErrorSerializer):
    game = GameSerializer()


STALE = {
    409: OpenApiResponse(
        ConflictSerializer, "The version is stale. The reply holds the game as it stands."
    )
}


class NewGameSerializer(Serializer):
    level = ChoiceField([level.value for level in DAILY_LEVELS])
    daily = RegexField(
        f"^({DayConverter.regex})$",
        default=None,
        allow_null=True,
        error_messages={"invalid": "Write today, or a date as YYYY-MM-DD."},
        help_text="`today` or a date. Leave it out for a practice game.",
    )
    difficulty = ChoiceField(
        [difficulty.value for difficulty in Difficulty],
        default=Difficulty.MEDIUM.value,
        help_text="For a practice game.",
    )

    def validate_daily(self, text: str | None) -> date | None:
        try:
            return DayConverter().to_python(text) if text else None
        except ValueError:
            raise ValidationError(_("There is no such date.")) from None


class VersionSerializer(Serializer):
    version = StrictInteger(min_value=0, help_text="The game's version as you last saw it.")


class MoveSerializer(VersionSerializer):
    move = CharField(help_text="One of the game's `legal_moves`, such as `7H>7C`.")
