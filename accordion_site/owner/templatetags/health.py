from django import template

from accordion_site.owner import health

register = template.Library()


@register.filter
def is_answering(queue: str) -> bool:
    """With only the scheduler stopped, a worker still does what a page asks of it."""
    parts = health.parts()
    worker = parts[queue]
    return bool(worker.answered_at) and "failing" not in {worker.state, parts["redis"].state}
