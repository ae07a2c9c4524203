"""Why a request was refused. Pages and the API show the message and use the status."""

from game.play.models import Game


class Refusal(Exception):
    status: int
    code: str


class BadRequest(Refusal):
    status, code = 400, "malformed"


class NeedsConfirmation(Refusal):
    status, code = 400, "confirmation_required"

    def __init__(self) -> None:
        super().__init__("This freezes your result for the daily. Confirm to go on.")


class Protected(Refusal):
    status, code = 403, "protected"

    def __init__(self) -> None:
        super().__init__("This deal is protected until its daily closes.")


class NotFound(Refusal):
    status, code = 404, "not_found"


class Stale(Refusal):
    status, code = 409, "stale"

    def __init__(self, game: Game) -> None:
        super().__init__("The game has moved on, perhaps in another tab. This is where it stands.")
        self.game = game


class Illegal(Refusal):
    status, code = 422, "illegal"


class Unavailable(Refusal):
    status, code = 503, "unavailable"
