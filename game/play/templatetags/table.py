"""What the table's templates ask for themselves."""

from django import template

from game.deals.days import next_daily_at
from game.play.carry_over import why_set_aside
from game.play.table.words import clue_lines, script_words, suit_labels

register = template.Library()

register.simple_tag(clue_lines)
register.simple_tag(next_daily_at)
register.simple_tag(script_words)
register.simple_tag(suit_labels)
register.filter(why_set_aside)
