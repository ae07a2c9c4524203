"""The one family of errors. Pages and the API show the message, and use the status and code.

Nothing here needs Django, so that the rules can refuse in the same way as a service.
"""


class Refusal(Exception):
    """A request that is declined. The message names the cause in words fit for whoever asked."""

    status: int
    code: str

    @property
    def headers(self) -> dict[str, str]:
        return {}


class Malformed(Refusal):
    """The text, form or file cannot be read."""

    status, code = 400, "malformed"


class NotAllowed(Refusal):
    status, code = 403, "not_allowed"


class Protected(Refusal):
    """The answer would give away something about a contest that has not closed."""

    status, code = 403, "protected"


class NotFound(Refusal):
    status, code = 404, "not_found"


class Illegal(Refusal):
    """The request is well formed, but the rules of the game or of the site do not allow it."""

    status, code = 422, "illegal"


class Limited(Refusal):
    status, code = 429, "rate_limited"

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.retry_after)}


class Unavailable(Refusal):
    status, code = 503, "unavailable"
