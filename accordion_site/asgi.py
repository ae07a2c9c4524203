"""What `web` and `up` serve."""

from django.conf import settings

# First, because it sets Django up.
from accordion_site import wsgi
from accordion_site.stack.gateway import Gateway

application = Gateway(wsgi.application, settings.WEB_THREADS)
