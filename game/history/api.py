"""Statistics over the API."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.fields import FloatField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import Serializer, refusals
from game.history import bests
from game.play.players import find_player
from game.rules import DAILY_LEVELS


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


@extend_schema("get_statistics", responses={200: StatisticsSerializer, **refusals(401)})
@api_view(["GET"])
def statistics(request: Request) -> Response:
    """Your bests and how far your games got, for each level, with help kept apart."""
    player = find_player(request)
    levels = {level.value: bests.statistics(player, level) for level in DAILY_LEVELS}
    return Response(StatisticsSerializer(levels).data)


urlpatterns = [path("statistics/", statistics, name="statistics")]
