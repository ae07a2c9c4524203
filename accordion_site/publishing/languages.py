"""The language of what a program fetches. It sends neither the reader's cookie nor their header."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation


def language_of_address(request: HttpRequest) -> AbstractContextManager[None]:
    """Use the language that `?lang=` names, or else that of the request's header."""
    code = request.GET.get("lang", "")
    is_known = code in dict(settings.LANGUAGES)
    return translation.override(
        code if is_known else translation.get_language_from_request(request)
    )


def language_query() -> dict[str, str]:
    """What an address needs to keep the present language."""
    code = translation.get_language() or settings.LANGUAGE_CODE or settings.LANGUAGE_CODE
    return {} if code == settings.LANGUAGE_CODE else {"lang": code}
