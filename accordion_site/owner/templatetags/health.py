from django import template

from accordion_site.owner import health

register = template.Library()


@register.filter
def is_answering(queue: str) -> bool:
    return health.worker(queue).is_answering
