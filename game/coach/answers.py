"""The worker's half of hints and reviews. It loads the solver, so only workers import it."""

from game.coach.analysis import analyse
from game.coach.models import Hint, Review, StoredVerdict
from game.coach.verdicts import store_verdicts
from game.coach.waiting import is_abandoned
from game.rules import Row, parse_line
from game.solver.history import last_reachable
from game.solver.search import solve
from game.solver.verdicts import Solution, Verdict

HINT_SECONDS = 1.5


def answer_hint(hint_id: int) -> None:
    waiting = Hint.objects.filter(pk=hint_id, verdict="")
    hint = waiting.select_related("game__deal").first()
    if hint is None:
        return
    game, deal = hint.game, hint.game.deal
    if game.version != hint.version or is_abandoned(hint.asked_at):
        waiting.delete()
        return
    found = _verdict(game.row, deal.goal, game.player_id)
    rewind_to = None
    if found.verdict == Verdict.UNREACHABLE:
        rewind_to = last_reachable(deal.row, game.moves_made, deal.goal)
    waiting.update(
        verdict=found.verdict,
        move=found.move,
        piles=found.piles,
        proved=found.proved,
        rewind_to=rewind_to,
    )


def answer_review(review_id: int) -> None:
    waiting = Review.objects.filter(pk=review_id, findings__isnull=True)
    review = waiting.select_related("game__deal").first()
    if review and is_abandoned(review.asked_at):
        waiting.delete()
    elif review:
        deal = review.game.deal
        solutions, choices = analyse(deal.row, parse_line(review.line), deal.goal)
        findings = [(s.verdict, s.piles, _first_move(s), _is_proved(s)) for s in solutions]
        waiting.update(findings=findings, choices=[each.stored() for each in choices])


def _verdict(row: Row, goal: int, player_id: int) -> StoredVerdict:
    if known := StoredVerdict.objects.filter(row=str(row), goal=goal).first():
        return known
    solution = solve(row, goal, seconds=HINT_SECONDS)
    # The verdict holds all along its line, so whoever follows the hints needs no more search.
    along = [
        StoredVerdict(
            row=str(position),
            goal=goal,
            verdict=solution.verdict,
            move=move,
            piles=solution.piles,
            proved=_is_proved(solution),
        )
        for position, move in zip(
            row.positions(solution.moves), [*map(str, solution.moves), ""], strict=True
        )
    ]
    if solution.verdict != Verdict.UNKNOWN:
        store_verdicts(along, player_id)
    return along[0]


def _is_proved(solution: Solution) -> bool:
    """A search can prove the goal lost, and still run out of time to find the fewest piles."""
    return solution.verdict == Verdict.REACHABLE or solution.optimal


def _first_move(solution: Solution) -> str:
    return str(solution.moves[0]) if solution.moves else ""
