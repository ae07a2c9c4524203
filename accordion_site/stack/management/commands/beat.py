from typing import Any

from django.core.management.base import BaseCommand

from accordion_site.stack import programs


class Command(BaseCommand):
    help = "Run only the scheduler, which wakes the workers for their regular jobs."

    def handle(self, *args: Any, **options: Any) -> None:
        programs.exec_program(programs.beat())
