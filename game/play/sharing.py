"""Results as text to send, and the links that let a friend play the same cards."""

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import dateformat

from game.deals.models import Deal
from game.play.errors import NotFound
from game.play.figures import count, result_figures
from game.play.games import games_of, lock_player, practise_deal, require_unprotected
from game.play.models import Game, Player
from game.rules import DECK, Status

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
    if game.best_piles < len(DECK):
        lines += [_squares(game), *_result_lines(game)]
    return "\n".join([*lines, share_link(game)])


def outcome(game: Game) -> str:
    """How far a game got: "3 piles", or "1 pile with help (3 without)"."""
    if game.best_piles == game.unaided_piles:
        return count(game.best_piles, "pile")
    before = f" ({game.unaided_piles} without)" if game.unaided_piles < len(DECK) else ""
    return f"{count(game.best_piles, 'pile')} with help{before}"


def find_shared(deal_code: str, share_code: str) -> tuple[Deal, Game | None]:
    """A link's deal and its sender's game. The cards outlive a sender who has left."""
    deal = Deal.objects.filter(code=deal_code).first()
    if deal is None:
        raise NotFound("There is no such deal. Check that you have the whole link.")
    require_unprotected(deal)
    sent = Game.objects.select_related("player__user").filter(deal=deal, share_code=share_code)
    return deal, sent.first()


@transaction.atomic
def take_up(player: Player, deal: Deal, sent: Game | None) -> Game:
    """Start a game from a link, or go back to the unfinished one that it started before."""
    if sent and sent.player_id == player.pk:
        return sent
    lock_player(player)
    begun = games_of(player).filter(deal=deal, rival=sent).exclude(status=Status.WON)
    return begun.order_by("-updated_at").first() or practise_deal(player, deal, rival=sent)


def _result_lines(game: Game) -> list[str]:
    result = getattr(game, "result", None)
    if result is None:
        lines = [outcome(game) + (", as practice" if game.daily and game.daily.is_closed else "")]
    else:
        lines = [result_figures(result)]
        if game.unaided_piles < result.piles:
            lines.append(f"Then {count(game.unaided_piles, 'pile')} after the close")
        if game.best_piles < game.unaided_piles:
            lines.append(f"Then {count(game.best_piles, 'pile')} with help")
    if game.assisted and game.best_piles == game.unaided_piles and not game.is_won_unaided:
        lines.append("Help came only afterwards")
    return lines


def _squares(game: Game) -> str:
    """A square for each of the last ten piles before the goal, where the game is decided."""
    unaided, in_all = (
        max(_SQUARES - (piles - game.deal.goal), 0)
        for piles in (game.unaided_piles, game.best_piles)
    )
    return UNAIDED * unaided + HELPED * (in_all - unaided) + LEFT * (_SQUARES - in_all)
