"""A form that creates something, or cannot be repeated, acts once however often it is sent.

static/js/forms.js stops a second tap. This is for what gets past it: a reload, a browser with no
script, or a form that is sent again after its reply was lost.
"""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from common.models import FormKey
from common.visitors import visitor_key

KEY_FIELD = "form_key"

View = Callable[..., HttpResponse]


def once_per_form(view: View) -> View:
    """Run a redirecting view once for each form, and lead a repeat to the same place.

    The same form with other values in it is no repeat. A repeat that comes while the first is
    still running waits for it, at the unique key.
    """

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if KEY_FIELD not in request.POST:
            return view(request, *args, **kwargs)
        with transaction.atomic():
            key = _digest(request, request.POST.urlencode())
            used, _is_new = FormKey.objects.select_for_update().get_or_create(key=key)
            # A new guest whose reply was lost has no session, and cannot open what it made.
            if used.url and used.sender == visitor_key(request):
                return HttpResponseRedirect(used.url)
            response = view(request, *args, **kwargs)
            if isinstance(response, HttpResponseRedirect):
                used.url, used.sender = response.url, visitor_key(request)
                used.save()
            else:
                used.delete()
            return response

    return guarded


def use_key(request: HttpRequest) -> bool:
    """False for a repeat. Call it in the transaction that creates, where a repeat needs words."""
    if KEY_FIELD not in request.POST:
        return True
    return FormKey.objects.get_or_create(key=_digest(request, request.POST[KEY_FIELD]))[1]


def is_key_used(request: HttpRequest) -> bool:
    return FormKey.objects.filter(key=_digest(request, request.POST.get(KEY_FIELD, ""))).exists()


def _digest(request: HttpRequest, fields: str) -> str:
    return hashlib.sha256(f"{request.path} {fields}".encode()).hexdigest()
