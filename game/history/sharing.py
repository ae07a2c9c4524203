"""Results as text to send, and the links that let a friend play the same cards."""

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import dateformat

from game.common.figures import count, result_figures
from game.common.refusals import NotFound
from game.deals.models import Deal
from game.play.games import games_of, lock_player, practise_deal, require_unprotected
from game.play.models import Game, Player
from game.rules import Status

UNAIDED, HELPED, LEFT = "🟩", "🟨", "⬜"
_SQUARES = 10


def can_share(game: Game) -> bool:
    """Not a curator's test game, nor one that is set aside: neither has a result or a link."""
    if game.daily is None:
        return game.deal.use == Deal.Use.PRACTICE
    return not game.is_set_aside


def share_link(game: Game) -> str:
    """An open daily is the same for everyone, and may only be played as a daily."""
    if game.daily and not game.daily.is_closed:
        path = reverse("daily", args=[game.daily.date, game.level])
    else:
        path = reverse("shared-deal", args=[game.deal.code, game.share_code])
    return f"{settings.PUBLIC_URL}{path}"


def share_text(game: Game) -> str:
    """It names no card and no move, so it spoils nothing."""
    occasion = dateformat.format(game.daily.date, "j M Y") if game.daily else "practice"
    lines = [f"Accordion {game.level.label}, {occasion}"]
    if game.best_piles:
        lines += [_squares(game), *_result_lines(game)]
    return "\n".join([*lines, share_link(game)])


def outcome(game: Game) -> str:
    """How far a game got: "3 piles", or "1 pile with help (3 without)"."""
    best = count(game.best_piles or game.deal.size, "pile")
    if not game.was_helped:
        return best
    return f"{best} with help" + (f" ({game.unaided_piles} without)" if game.unaided_piles else "")


def find_shared(deal_code: str, share_code: str) -> tuple[Deal, Game | None]:
    """A link's deal and its sender's game. The cards outlive a sender who has left."""
    deal = Deal.objects.filter(code=deal_code).first()
    if deal is None:
        raise NotFound("There is no such deal. Check that you have the whole link.")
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
    return begun.order_by("-updated_at").first() or practise_deal(player, deal, rival=sent)


def _result_lines(game: Game) -> list[str]:
    if game.result is None:
        lines = [outcome(game) + (", as practice" if game.daily and game.daily.is_closed else "")]
    else:
        lines = [result_figures(*game.result)]
        if game.unaided_piles and game.unaided_piles < game.result.piles:
            lines.append(f"Then {count(game.unaided_piles, 'pile')} after the close")
        if game.best_piles and game.was_helped:
            lines.append(f"Then {count(game.best_piles, 'pile')} with help")
    if game.assisted and not game.was_helped and not game.is_won_unaided:
        lines.append("Help came only afterwards")
    return lines


def _squares(game: Game) -> str:
    """A square for each of the last ten piles before the goal, where the game is decided."""
    unaided, in_all = (
        max(_SQUARES - (piles - game.deal.goal), 0) if piles else 0
        for piles in (game.unaided_piles, game.best_piles)
    )
    return UNAIDED * unaided + HELPED * (in_all - unaided) + LEFT * (_SQUARES - in_all)
