from django.apps import AppConfig
from django.urls import register_converter
from django.utils.translation import gettext

from common.wording import translate_with
from game.deals.converters import DayConverter, LevelConverter


class DealsConfig(AppConfig):
    name = "game.deals"

    def ready(self) -> None:
        register_converter(DayConverter, "day")
        register_converter(LevelConverter, "level")
        translate_with(gettext)
