"""What all API calls share: reading a body, numbered pages, and the schema of a refusal."""

from typing import Any

from django.core.paginator import Paginator
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers
from rest_framework.fields import CharField, IntegerField, URLField
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

PAGE_SIZE = 50


Serializer = serializers.Serializer[Any]


def read(shape: type[Serializer], request: Request) -> dict[str, Any]:
    serializer = shape(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


class StrictInteger(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        return data if type(data) is int else self.fail("invalid")


class PageSerializer(Serializer):
    page = IntegerField(min_value=1, default=1, help_text=f"A page holds {PAGE_SIZE} results.")


class LinksSerializer(Serializer):
    count = IntegerField(help_text="On all pages together.")
    next = URLField(allow_null=True)
    previous = URLField(allow_null=True)


class _OpenEnded(Paginator[Any]):
    """A page past the end is empty, because a list can shrink while a client reads it."""

    def validate_number(self, number: Any) -> int:
        return int(number)


class _Pagination(PageNumberPagination):
    page_size = PAGE_SIZE
    django_paginator_class = _OpenEnded

    def get_page_number(self, request: Request, paginator: Paginator[Any]) -> int:
        query = PageSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        return int(query.validated_data["page"])


def page_of(request: Request, rows: Any) -> dict[str, Any]:
    """The page that the request asks for, of anything that can be counted and sliced."""
    pagination = _Pagination()
    return dict(pagination.get_paginated_response(pagination.paginate_queryset(rows, request)).data)


def error_body(code: str, message: object) -> dict[str, Any]:
    return {"error": {"code": code, "message": str(message)}}


class FaultSerializer(Serializer):
    code = CharField(help_text="For programs, such as `stale`.")
    message = CharField(help_text="For people.")


class ErrorSerializer(Serializer):
    error = FaultSerializer()


_REFUSALS = {
    400: "The body or the query cannot be read.",
    401: "The token is not valid.",
    403: "No CSRF token, or the deal is protected.",
    404: "There is no such thing, or it is not yours.",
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
        status: OpenApiResponse(ErrorSerializer, _REFUSALS[status]) for status in sorted(statuses)
    }
