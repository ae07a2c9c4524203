from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from accordion_site.stack import address, measuring, programs, static_files


class Command(BaseCommand):
    help = "Run only the web server. `up` runs everything."

    def add_arguments(self, parser: ArgumentParser) -> None:
        address.add_address_options(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        host = address.resolve(host)
        address.check_free(host, port)
        static_files.collect_if_changed()
        measuring.prepare_folder(port)
        programs.exec_program(programs.web(host, port))
