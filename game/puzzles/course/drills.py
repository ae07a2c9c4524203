"""Answering each move of a drill. Where the player chooses, the row is short enough to search."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from common.limits import spend
from common.refusals import Illegal
from game.coach.exercises import Answer, Exercise, Tone
from game.coach.reasons import why_lost
from game.coach.wording import cards_of, say_loss
from game.play.players import find_player
from game.puzzles.course.lessons import LESSONS, Lesson
from game.puzzles.course.progress import mark_finished
from game.rules import Card, GameState, Move, Row, Status, format_line


@lru_cache(maxsize=4096)
def winning_move(tops: tuple[Card, ...]) -> Move | None:
    row = Row.deal(tops)
    moves = row.legal_moves()
    return next((m for m in moves if len(row) == 2 or winning_move(row.play(m).tops)), None)


@dataclass
class DrillExercise(Exercise):
    lesson: Lesson
    number: int
    """Which of the lesson's drills, from 1."""
    left: list[int]
    """The numbers of those that the player has yet to finish."""
    wants_hint: bool

    def __post_init__(self) -> None:
        self.drill = self.lesson.drills[self.number - 1]
        self.start, self.guided = self.drill.start, self.drill.guided
        self.page = "course/lesson.html"
        self.parts = {"task": "course/_task.html", "onward": "course/_onward.html"}

    def check(self, position: GameState) -> None:
        for made, shown in zip(position.moves, self.guided, strict=False):
            if made != shown:
                sentence = _("That may win too, but this game goes %(source)s onto %(target)s.")
                raise Illegal(sentence % cards_of(shown))

    def answer(self, position: GameState) -> Answer:
        is_guided = position.cursor < len(self.guided)
        answer = self._guide(position) if is_guided else self._judge(position)
        return replace(answer, context=self._context() | answer.context)

    def record(self, request: HttpRequest, position: GameState) -> None:
        if position.status == Status.WON and self.number in self.left:
            if not find_player(request):
                spend(request, "new_game")
            mark_finished(request, self.lesson, self.number)

    def _guide(self, position: GameState) -> Answer:
        move, end = self.guided[position.cursor], 0
        for stretch in self.drill.guide:
            end += len(stretch.moves)
            if position.cursor < end:
                break
        remark = _("Put the %(source)s on the %(target)s.")
        context = {"task": str(stretch.aim), "skip_to": format_line(self.guided[:end])}
        return Answer(remark % cards_of(move), hinted=move, context=context)

    def _judge(self, position: GameState) -> Answer:
        if position.status == Status.WON:
            return Answer(str(self.drill.praise), Tone.RIGHT, is_over=True)
        rows = self.start.positions(position.moves)
        for step in range(len(self.guided), position.cursor):
            if not winning_move((after := rows[step + 1]).tops):
                remark = say_loss(position.moves[step], why_lost(after, self.level.goal))
                return Answer(remark, Tone.WRONG, back_to=step)
        if self.wants_hint and (move := winning_move(position.row.tops)):
            return Answer(_("Try %(source)s onto %(target)s.") % cards_of(move), hinted=move)
        if position.cursor > len(self.guided):
            return Answer(_("Good: that keeps the win. Go on to one pile."), Tone.RIGHT)
        return Answer(_("Fold the row into one pile. Tap a pile, then its target."))

    def _context(self) -> dict[str, Any]:
        place = LESSONS.index(self.lesson) + 1
        later = range(self.number + 1, len(self.lesson.drills) + 1)
        onward = [*later, *(number for number in self.left if number < self.number)]
        return {
            "lesson": self.lesson,
            "place": place,
            "lessons": len(LESSONS),
            "number": self.number,
            "task": str(self.drill.task),
            "sweeper": self.lesson.sweeper,
            "next_row": onward and reverse("course-drill", args=[self.lesson.slug, onward[0]]),
            "next_lesson": LESSONS[place] if place < len(LESSONS) else None,
        }
