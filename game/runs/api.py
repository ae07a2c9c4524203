"""The Run over the API. Each view's docstring is its description in the schema."""

from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.fields import DateTimeField, IntegerField, SerializerMethodField, UUIDField
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import READING, WRITING, Serializer, refusals
from common.limits import spend
from game.play.players import ensure_player, find_player
from game.runs import runs
from game.runs.models import Run


class RunSerializer(Serializer):
    id = UUIDField()
    ends_at = DateTimeField(help_text="Each skip brings it ten seconds forward.")
    score = IntegerField(help_text="The rows folded into one pile.")
    game = SerializerMethodField(help_text="The row in play. Null once the Run is over.")

    def get_game(self, run: Run) -> UUID | None:
        return None if run.is_over else run.rows.get(rung=run.rung).game_id


class SkipSerializer(Serializer):
    game = UUIDField(required=False, help_text="Skip only this row, so that a repeat is harmless.")


@extend_schema("start_run", request=None, responses={200: RunSerializer, **refusals(*WRITING, 503)})
@api_view(["POST"])
def start(request: Request) -> Response:
    """Your unfinished Run, or else a new one, whose three minutes begin now."""
    spend(request, "new_game")
    return Response(RunSerializer(runs.start_run(ensure_player(request))).data)


@extend_schema("get_run", responses={200: RunSerializer, **refusals(*READING)})
@api_view(["GET"])
def run(request: Request, run_id: UUID) -> Response:
    """One of your Runs. After a winning move, it names the next row's game."""
    return Response(RunSerializer(runs.get_run(find_player(request), run_id)).data)


@extend_schema(
    "skip_row",
    request=None,
    parameters=[SkipSerializer],
    responses={200: RunSerializer, **refusals(*WRITING, 503)},
)
@api_view(["POST"])
def skip(request: Request, run_id: UUID) -> Response:
    """Give ten seconds for the next row."""
    query = SkipSerializer(data=request.query_params)
    query.is_valid(raise_exception=True)
    game_id = query.validated_data.get("game")
    spend(request, "move")
    return Response(RunSerializer(runs.skip_row(find_player(request), run_id, game_id)).data)


urlpatterns = [
    path("runs/", start, name="runs"),
    path("runs/<uuid:run_id>/", run, name="run"),
    path("runs/<uuid:run_id>/skip/", skip, name="skip-row"),
]
