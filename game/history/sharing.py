"""Results as text to send, and the links to a friend's cards that people already hold."""

from copy import copy

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.addresses import shareable_url
from common.figures import piles, result_figures
from common.refusals import NotFound
from common.site_name import site_name
from game.deals.models import Daily, Deal
from game.history import picture
from game.history.models import SentResult
from game.history.numbers import number_of
from game.play.games import games_of, lock_player, practise_deal, require_unprotected
from game.play.models import Game, Player
from game.rules import Level, Status


def daily_name(daily: Daily) -> str:
    """As it is known away from the site: "Accordion #12, Classic: Royal week"."""
    names = {
        "site": site_name(),
        "number": number_of(daily.date),
        "level": Level(daily.level).label,
    }
    name = _("%(site)s #%(number)d, %(level)s") % names
    return f"{name}: {daily.title}" if daily.title else name


def share_text(game: Game, streak: int = 0, request: HttpRequest | None = None) -> str:
    """A daily's result. It names no card and no move, so it spoils nothing."""
    assert game.daily
    lines = [daily_name(game.daily)]
    if game.best_piles:
        lines += [picture.squares(game), *_result_lines(game)]
    if streak:
        days = ngettext("%(count)d-day streak", "%(count)d-day streak", streak)
        lines.append(days % {"count": streak})
    path = reverse("daily", args=[game.daily.date, game.level])
    link = shareable_url(request, path) if request else settings.PUBLIC_URL + path
    return "\n".join([*lines, link])


def outcome(game: Game) -> str:
    """How far a game got: "3 piles", or "1 pile with help (3 without)"."""
    figures = {"piles": piles(game.best_piles or game.deal.size), "unaided": game.unaided_piles}
    if not game.was_helped:
        return str(figures["piles"])
    if game.unaided_piles:
        return _("%(piles)s with help (%(unaided)d without)") % figures
    return _("%(piles)s with help") % figures


def as_sent(game: Game, sent_piles: int | None) -> Game:
    """A copy with the figures that it had at so many piles. No link can make them better."""
    then = copy(game)
    if game.best_piles and sent_piles and game.best_piles < sent_piles < game.deal.size:
        then.best_piles = sent_piles
        then.unaided_piles = game.unaided_piles and max(game.unaided_piles, sent_piles)
    return then


def result_to_beat(game: Game | None) -> Game | None:
    """The sender's game, as it was in the link that this one came from."""
    if not game or not game.rival or not game.rival.version:
        return None
    sent: SentResult | None = getattr(game, "sentresult", None)
    return as_sent(game.rival, sent.piles if sent else None)


def find_shared(deal_code: str, share_code: str) -> tuple[Deal, Game | None]:
    """A link's deal and its sender's game. The cards outlive a sender who has left."""
    deal = Deal.objects.filter(code=deal_code).first()
    if deal is None:
        raise NotFound(_("There is no such deal. Check that you have the whole link."))
    require_unprotected(deal)
    sent = Game.objects.select_related("player__user").filter(deal=deal, share_code=share_code)
    return deal, sent.first()


@transaction.atomic
def play_shared_deal(player: Player, deal: Deal, sent: Game | None) -> Game:
    """Start a game from a link, or go back to the unfinished one that it started before."""
    if sent and sent.player_id == player.pk:
        return sent
    lock_player(player)
    begun = games_of(player).filter(deal=deal, rival=sent).exclude(status=Status.WON)
    game = begun.order_by("-updated_at").first() or practise_deal(player, deal, rival=sent)
    if sent and sent.best_piles:
        SentResult.objects.update_or_create(game=game, defaults={"piles": sent.best_piles})
    return game


def _result_lines(game: Game) -> list[str]:
    if game.result:
        lines = [result_figures(*game.result)]
        if game.unaided_piles and game.unaided_piles < game.result.piles:
            lines.append(_("Then %(piles)s after the close") % {"piles": piles(game.unaided_piles)})
        if game.best_piles and game.was_helped:
            lines.append(_("Then %(piles)s with help") % {"piles": piles(game.best_piles)})
    elif game.daily and game.daily.is_closed:
        lines = [_("%(outcome)s, as practice") % {"outcome": outcome(game)}]
    else:
        lines = [outcome(game)]
    return lines
