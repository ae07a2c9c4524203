"""The owner's buttons for a group's chat. No reply holds the webhook's address."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_POST

from common.form_keys import once_per_form
from common.limits import spend
from common.refusals import Malformed
from leaderboard.chat import webhooks


@require_POST
@sensitive_post_parameters()
@sensitive_variables()
@once_per_form
def connect(request: HttpRequest, code: str) -> HttpResponse:
    spend(request, "chat_test")
    try:
        webhooks.connect_webhook(request.user, code, request.POST.get("address", "").strip())
    except Malformed as refusal:
        messages.error(request, str(refusal))
        return redirect("group-settings", code)
    return _to_chat(code)


@require_POST
@once_per_form
def send_test(request: HttpRequest, code: str) -> HttpResponse:
    spend(request, "chat_test")
    webhooks.send_test(request.user, code)
    return _to_chat(code)


@require_POST
def remove(request: HttpRequest, code: str) -> HttpResponse:
    spend(request, "group")
    webhooks.remove_webhook(request.user, code)
    return _to_chat(code)


def _to_chat(code: str) -> HttpResponse:
    return redirect(reverse("group-settings", args=[code], fragment="chat"))
