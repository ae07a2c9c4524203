"""The tutorial's four short rows, and what to say at each position in them."""

from dataclasses import dataclass

from game.rules import Row, parse_row


@dataclass(frozen=True)
class Lesson:
    title: str
    start: Row
    prompts: tuple[str, ...]
    """One for each move. The lesson is over when that many are made."""
    praise: str

    def is_over(self, row: Row) -> bool:
        return len(self.start) - len(row) >= len(self.prompts)

    def advice(self, row: Row) -> str:
        if self.is_over(row):
            return self.praise
        if not row.legal_moves():
            return "No match is left, so you are stuck. Undo is free: go back and try another way."
        return self.prompts[len(self.start) - len(row)]


LESSONS = (
    Lesson(
        "Slide",
        parse_row("KC 4H 9H"),
        ("Piles move left, onto the same suit or rank. Put the 9 of hearts on the 4 of hearts.",),
        "That is a slide: one place to the left. The card that you moved stays on top.",
    ),
    Lesson(
        "Leap",
        parse_row("7C KD 2S 7H"),
        ("A pile can also move three places, but never two. Put the 7 of hearts on the other 7.",),
        "That is a leap. Slides and leaps are the only moves.",
    ),
    Lesson(
        "Close the gap",
        parse_row("8C 3H JH KD 8S"),
        (
            "The eights are four places apart: too far. Join the two hearts, and watch the row.",
            "The gap closed, so the eights are three apart. Now leap.",
        ),
        "Every move gives piles new neighbours. That is the whole puzzle.",
    ),
    Lesson(
        "Fold it up",
        parse_row("6H 6S QS QH"),
        (
            "The goal is one pile. This time you choose the moves.",
            "Three piles. Think about which card will end up on top.",
            "One more move.",
        ),
        "One pile! A real deal has 52 cards: Classic is won at one pile, and Relaxed at five.",
    ),
)
