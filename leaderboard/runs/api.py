"""The boards of Runs over the API."""

from collections.abc import Callable
from datetime import date

from django.http import HttpResponseBase
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view
from rest_framework.fields import IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.groups import get_group
from common.api import READING, LinksSerializer, PageSerializer, page_of, refusals
from game.deals.days import today
from leaderboard.api.serializers import ListingSerializer
from leaderboard.runs.listing import RunBoard


class RunListingSerializer(ListingSerializer):
    score = IntegerField(source="best")


class RunBoardSerializer(LinksSerializer):
    results = RunListingSerializer(many=True)


def _board(span: str, description: str) -> Callable[..., HttpResponseBase]:
    @extend_schema(
        f"{span.replace('-', '_')}_run_board",
        description=description,
        parameters=[
            PageSerializer,
            OpenApiParameter("group", description="The code of one of your groups."),
        ],
        responses={200: RunBoardSerializer, **refusals(*READING, 400)},
    )
    @api_view(["GET"])
    def view(request: Request, day: date | None = None) -> Response:
        code = request.query_params.get("group")
        board = RunBoard(span, day or today(), get_group(request.user, code) if code else None)
        return Response(RunBoardSerializer(page_of(request, board.listings())).data)

    return view


day = _board("day", "Each player's best Run of the day.")
week = _board("week", "Each player's best Run of the week that holds the day.")
all_time = _board("all-time", "Each player's best Run.")

urlpatterns = [
    path("<day:day>/", day, name="day-run-board"),
    path("week/<day:day>/", week, name="week-run-board"),
    path("all-time/", all_time, name="all-time-run-board"),
]
