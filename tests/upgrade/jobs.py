from django.conf import settings
from django.utils.module_loading import import_string


def run_job(name):
    """Found in the schedule, so that it does not matter which module holds it."""
    (task,) = (task for task in settings.CELERY_BEAT_SCHEDULE if task.endswith(f".{name}"))
    import_string(task)()
