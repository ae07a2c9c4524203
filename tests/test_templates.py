from django.conf import settings
from django.template.loader import get_template


def test_every_template_loads_the_tags_that_it_uses():
    """Some are shown only in rare states, where a missing `load` would be a 500."""
    paths = list(settings.TEMPLATES_FOLDER.rglob("*.html"))
    assert paths
    for path in paths:
        get_template(str(path.relative_to(settings.TEMPLATES_FOLDER)))
