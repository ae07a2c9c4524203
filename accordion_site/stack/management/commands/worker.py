from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand

from accordion_site.celery import app
from accordion_site.stack import programs
from accordion_site.stack.children import keep_running


class Command(BaseCommand):
    help = "Run only a worker: `hints` answers players, and `batch` does everything else."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=["hints", "batch"])

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        if queue == "hints":
            programs.exec_program(programs.worker(queue))
        # Each queue has a worker of its own, so that prompt work never waits behind a search.
        keep_running({f"{each} worker": partial(_work, each) for each in ("prompt", "batch")})


def _work(queue: str) -> None:
    app.start(["--quiet", *programs.worker_arguments(queue)])
