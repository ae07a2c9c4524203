import time

from django.http import HttpRequest


def pause_reply(request: HttpRequest, seconds: float) -> None:
    time.sleep(seconds)
