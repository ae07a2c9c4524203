"""Ratings over the API."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.fields import BooleanField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import Serializer, refusals
from game.play.players import find_player
from game.ratings.models import Pool
from game.ratings.ratings import rating_of


class RatingSerializer(Serializer):
    rating = IntegerField(source="points")
    played = IntegerField(help_text="How many rated puzzles or races it rests on.")
    provisional = BooleanField(source="is_provisional", help_text="Too unsure for a board.")


class RatingsSerializer(Serializer):
    puzzles = RatingSerializer()
    races = RatingSerializer()


@extend_schema("get_ratings", responses={200: RatingsSerializer, **refusals(401)})
@api_view(["GET"])
def ratings(request: Request) -> Response:
    """Your puzzle rating and your race rating."""
    player = find_player(request)
    return Response(RatingsSerializer({pool.value: rating_of(player, pool) for pool in Pool}).data)


urlpatterns = [path("ratings/", ratings, name="ratings")]
