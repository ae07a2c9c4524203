import json
from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

_NOT_FLAT = "Send one JSON object, with no list or object inside it."


class FlatJSONParser(JSONParser):
    """No request needs nesting, so none is let through to code that would recurse over it."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        try:
            body = json.load(stream)
            # Half of a surrogate pair can be read, but neither stored nor sent back.
            json.dumps(body, ensure_ascii=False).encode()
        except RecursionError:
            raise ParseError(_NOT_FLAT) from None
        except ValueError as error:
            raise ParseError(f"That is not JSON: {error}.") from None
        if not isinstance(body, dict) or any(isinstance(v, dict | list) for v in body.values()):
            raise ParseError(_NOT_FLAT)
        return body
