"""Every list comes in numbered pages, with the same links."""

from typing import Any

from django.db.models import QuerySet
from rest_framework.fields import IntegerField, URLField
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from game.play.api.inputs import Serializer

PAGE_SIZE = 50


class PageSerializer(Serializer):
    page = IntegerField(min_value=1, default=1, help_text=f"A page holds {PAGE_SIZE} results.")


class LinksSerializer(Serializer):
    count = IntegerField(help_text="On all pages together.")
    next = URLField(allow_null=True)
    previous = URLField(allow_null=True)


def page_number(request: Request) -> int:
    query = PageSerializer(data=request.query_params)
    query.is_valid(raise_exception=True)
    return int(query.validated_data["page"])


def links(request: Request, number: int, count: int) -> dict[str, Any]:
    url = request.build_absolute_uri()
    has_next = number * PAGE_SIZE < count
    return {
        "count": count,
        "next": replace_query_param(url, "page", number + 1) if has_next else None,
        "previous": replace_query_param(url, "page", number - 1) if number > 1 else None,
    }


def page_of(request: Request, rows: QuerySet[Any]) -> dict[str, Any]:
    number, count = page_number(request), rows.count()
    first = min((number - 1) * PAGE_SIZE, count)
    return {**links(request, number, count), "results": rows[first : first + PAGE_SIZE]}
