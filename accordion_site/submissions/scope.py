from django.conf import settings
from django.http import HttpRequest

TOKEN_FIELD = "csrfmiddlewaretoken"


def is_form(request: HttpRequest) -> bool:
    """Whether one of our pages sent it, to a route that does not guard itself."""
    route = request.resolver_match
    return (
        request.method == "POST"
        and route is not None
        and route.view_name not in settings.SELF_GUARDED_ROUTES
        and not getattr(route.func, "csrf_exempt", False)
        and TOKEN_FIELD in request.POST
    )
