"""What `web` and `up` serve."""

from django.conf import settings

# First, because it sets Django up.
from accordion_site import wsgi
from accordion_site.stack.cores import keep_to_own_cores
from accordion_site.stack.gateway import Gateway
from accordion_site.stack.measuring import Meter

keep_to_own_cores(settings.WEB_PROCESSES)
application = Gateway(
    wsgi.application, settings.WEB_THREADS, Meter() if settings.METRICS_TOKEN else None
)
