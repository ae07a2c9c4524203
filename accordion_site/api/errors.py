"""The API's one error shape."""

from typing import Any, cast

from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from common.api import error_body
from common.refusals import Refusal
from game.play.actions import Stale
from game.play.api.serializers import GameSerializer


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    """DRF's exception handler."""
    if isinstance(error, Refusal):
        body = error_body(error.code, error)
        if isinstance(error, Stale):
            body["game"] = GameSerializer(error.game).data
        return Response(body, error.status, headers=error.headers)
    if response := exception_handler(error, context):
        if isinstance(error, ValidationError):
            faults = cast(dict[str, list[str]], error.detail)
            message = " ".join(f"{field}: {faults[field][0]}" for field in faults)
        else:
            message = response.data["detail"]
        code = "malformed" if response.status_code == 400 else response.data["detail"].code
        response.data = error_body(code, message)
    return response


@csrf_exempt
def unknown_path(request: HttpRequest) -> JsonResponse:
    message = "There is no such call. Paths end in a slash, and /api/docs/ lists them."
    return JsonResponse(error_body("not_found", message), status=404)
