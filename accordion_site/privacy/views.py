"""The settings page, which guests have too, and the download and deletion that it offers."""

from itertools import chain, islice

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accordion_site.privacy import data
from accounts import credentials
from accounts.confirming import confirm_form
from accounts.forms import ConfirmForm
from accounts.stale_forms import sign_in_again
from common.limits import spend
from common.templatetags.stamps import GUEST, STAMP_FIELD, senders_of
from game.play.languages import follow_new_reader
from game.play.players import find_player

# A download of fewer pieces, about one for each game, is sent whole.
_STREAMED_FROM = 200


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "account/guest.html", {"player": find_player(request)})
    context = {
        "tokens": credentials.tokens_of(request.user).count(),
        "mail_enabled": settings.MAIL_ENABLED,
    }
    return render(request, "account/settings.html", context)


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponseBase:
    if request.GET.get(STAMP_FIELD, GUEST) not in (GUEST, *senders_of(request)):
        return sign_in_again(request, reverse("account-settings"))
    user = request.user if request.user.is_authenticated else None
    player = find_player(request)
    if not user and not player:
        return _nothing_kept(request)
    spend(request, "export")
    pieces = data.export(user, player)
    first = list(islice(pieces, _STREAMED_FROM))
    kind = HttpResponse if len(first) < _STREAMED_FROM else StreamingHttpResponse
    response = kind(chain(first, pieces), content_type="application/json")
    response["Content-Disposition"] = 'attachment; filename="accordion-data.json"'
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    form = confirm_form(request, ConfirmForm) if request.user.is_authenticated else None
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "account/delete.html", {"form": form})
    if form:
        data.delete_account(form.user)
    elif "password" in request.POST:
        return sign_in_again(request, request.path)
    elif guest := find_player(request):
        data.delete_guest(guest)
    else:
        return _nothing_kept(request)
    logout(request)
    follow_new_reader(request)
    messages.success(request, _("Everything that we kept about you is deleted."))
    return redirect("account-settings")


@require_safe
def privacy_page(request: HttpRequest) -> HttpResponse:
    return render(request, "account/privacy.html")


def _nothing_kept(request: HttpRequest) -> HttpResponse:
    messages.info(request, _("This browser has no data here. If you have an account, sign in."))
    return redirect("account-settings")
