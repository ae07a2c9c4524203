from django import template

from game.coach import wording

register = template.Library()
register.filter("drawn", wording.drawn)
