"""A review's question, "Find a move that keeps the win", answered from its stored choices."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.coach import reviews
from game.coach.choices import Choice
from game.coach.exercises import Answer, Exercise, Tone
from game.coach.models import Review
from game.coach.wording import cards_of, say_loss
from game.rules import GameState, Row
from game.solver.verdicts import Verdict


class Question(Exercise):
    def __init__(self, review: Review, turn: reviews.Position) -> None:
        self.game, self.turn, self.choices = review.game, turn, reviews.choices(review)
        self.start, self.level = Row.deal(reviews.row_at(review, turn).tops), review.game.level
        self.page, self.parts = "coach/question.html", {"onward": "coach/_question_onward.html"}

    def check(self, position: GameState) -> None:
        """The first move is the try. Whoever doubts its answer may play on, and see."""

    def answer(self, position: GameState) -> Answer:
        context = {"game": self.game, "turn": self.turn, "task": self._task()}
        for number, choice in enumerate(self.choices, 1):
            if position.moves[:1] == (choice.move,):
                return replace(_judge(choice), context=context | {"win": choice.line and number})
        return Answer(_("Tap a pile, then its target. Try as often as you like."), context=context)

    def _task(self) -> str:
        assert self.turn.played
        return ngettext(
            "Here you played %(source)s onto %(target)s. Another move leads to %(goal)d pile.",
            "Here you played %(source)s onto %(target)s. Another move leads to %(goal)d piles.",
            self.level.goal,
        ) % {**cards_of(self.turn.played), "goal": self.level.goal}


def _judge(choice: Choice) -> Answer:
    if choice.verdict == Verdict.REACHABLE:
        remark = _("Yes! %(source)s onto %(target)s keeps the win.")
        return Answer(remark % cards_of(choice.move), Tone.RIGHT, is_over=True)
    if choice.verdict == Verdict.UNREACHABLE:
        return Answer(say_loss(choice.move, choice.reason), Tone.WRONG, back_to=0)
    remark = _("%(source)s onto %(target)s may or may not win. Another move is sure to.")
    return Answer(remark % cards_of(choice.move), back_to=0)
