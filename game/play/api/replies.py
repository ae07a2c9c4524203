"""What replies hold. These classes both write the JSON and describe it in the schema."""

from drf_spectacular.utils import OpenApiResponse
from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateField,
    DateTimeField,
    FloatField,
    IntegerField,
    ListField,
    SerializerMethodField,
    UUIDField,
)

from game.play.api.inputs import Serializer
from game.play.api.paging import LinksSerializer
from game.play.models import Game
from game.rules import Level, Status
from game.solver.verdicts import Verdict

LEVELS = [level.value for level in Level]
VERDICTS = [verdict.value for verdict in Verdict]


class MoveOrNull(CharField):
    def to_representation(self, value: object) -> str | None:  # type: ignore[override]
        return str(value) or None


class DailySerializer(Serializer):
    date = DateField()
    level = ChoiceField(LEVELS)
    goal = IntegerField(source="deal.goal", help_text="The game is won at this many piles.")
    cards = ListField(source="deal.row.tops", child=CharField())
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
    level = ChoiceField(LEVELS)
    daily = DateField(source="daily.date", allow_null=True, help_text="Null for a practice deal.")
    ranked = BooleanField()
    best_piles = IntegerField()
    takebacks = IntegerField()
    assisted = BooleanField()
    updated_at = DateTimeField()


class GameListSerializer(LinksSerializer):
    results = GameSummarySerializer(many=True)


class GameSerializer(GameSummarySerializer):
    goal = IntegerField(source="deal.goal")
    piles = PileSerializer(source="row.piles", many=True)
    legal_moves = SerializerMethodField(help_text="Empty once the game is stuck or won.")
    moves = ListField(source="moves_made", child=CharField(), help_text="The moves that stand.")
    can_undo = BooleanField()
    can_redo = BooleanField()

    def get_legal_moves(self, game: Game) -> list[str]:
        return [] if game.status == Status.WON else list(map(str, game.row.legal_moves()))


class HintSerializer(Serializer):
    verdict = ChoiceField(VERDICTS, help_text="Whether the goal is still in reach.")
    move = MoveOrNull(allow_null=True, help_text="Null when there is no legal move.")
    piles = IntegerField(help_text="Where the best line from here ends.")
    rewind_to = IntegerField(
        allow_null=True, help_text="With the goal lost: undo until this many moves stand."
    )


class PositionSerializer(Serializer):
    step = IntegerField(help_text="How many moves were made.")
    verdict = ChoiceField(VERDICTS)
    piles = IntegerField(help_text="The fewest piles still possible.")
    best = CharField(allow_null=True)
    played = CharField(allow_null=True)


class ReviewSerializer(Serializer):
    positions = PositionSerializer(many=True)
    turning_point = PositionSerializer(allow_null=True, help_text="Its move lost the goal.")


class WaitingSerializer(Serializer):
    waiting = BooleanField(help_text="The solver is working. Send the same request again.")


class TallySerializer(Serializer):
    piles = IntegerField(help_text="The last tally also counts every game that ended higher.")
    unaided = IntegerField()
    assisted = IntegerField()


class LevelStatisticsSerializer(Serializer):
    games = IntegerField()
    wins = IntegerField()
    assisted_wins = IntegerField()
    best_piles = IntegerField(allow_null=True)
    assisted_best_piles = IntegerField(allow_null=True)
    mean_piles = FloatField(allow_null=True)
    tallies = TallySerializer(many=True)


class StatisticsSerializer(Serializer):
    classic = LevelStatisticsSerializer()
    relaxed = LevelStatisticsSerializer()


class FaultSerializer(Serializer):
    code = CharField(help_text="For programs, such as `stale`.")
    message = CharField(help_text="For people.")


class ErrorSerializer(Serializer):
    error = FaultSerializer()


class ConflictSerializer(ErrorSerializer):
    game = GameSerializer()


_REFUSALS = {
    400: "Malformed, or it needs confirmation.",
    401: "The token is not valid.",
    403: "No CSRF token, or the deal is protected.",
    404: "There is no such thing, or it is not yours.",
    409: "The version is stale. The reply holds the game as it stands.",
    413: "The body is too large.",
    415: "The body is not sent as application/json.",
    422: "The rules do not allow it.",
    429: "Too many requests. Retry-After gives the seconds to wait.",
    503: "The solver or the database is away.",
}
READING = (401, 404)
WRITING = (*READING, 400, 403, 413, 415, 429)


def refusals(*statuses: int) -> dict[int, OpenApiResponse]:
    return {
        status: OpenApiResponse(
            ConflictSerializer if status == 409 else ErrorSerializer, _REFUSALS[status]
        )
        for status in sorted(statuses)
    }
