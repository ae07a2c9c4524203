from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from accordion_site.stack import programs


class Command(BaseCommand):
    help = "Run only a worker: `hints` answers players, and `batch` does everything else."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=programs.QUEUES)

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        programs.exec_program(programs.worker(queue))
