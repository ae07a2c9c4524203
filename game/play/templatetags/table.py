"""What the table's templates ask for themselves."""

from django import template

from game.deals.days import next_daily_at
from game.play.carry_over import why_set_aside
from game.play.table.words import chip_labels, script_words

register = template.Library()

register.simple_tag(chip_labels)
register.simple_tag(next_daily_at)
register.simple_tag(script_words)
register.filter(why_set_aside)
