"""The JSON API."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accordion_site.api.authentication.TokenAuthentication",
        "accordion_site.api.authentication.SessionAuthentication",
    ],
    "DEFAULT_PARSER_CLASSES": ["accordion_site.api.parsing.FlatJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "accordion_site.api.errors.answer",
    "URL_FORMAT_OVERRIDE": None,
}

# Any site's script may read what is public. Browsers then send no cookie, and are allowed no
# `Authorization` header, so the reply is the one that a stranger gets.
CORS_URLS_REGEX = r"^/(api/v1/(dailies|leaderboards|schema)/|feed\.atom$)"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["accept", "content-type"]
CORS_EXPOSE_HEADERS = ["retry-after"]

# A token lasts until it is revoked.
REST_KNOX = {"TOKEN_TTL": None, "AUTH_HEADER_PREFIX": "Bearer"}

SPECTACULAR_SETTINGS = {
    "TITLE": "Accordion",
    "VERSION": "1",
    "DESCRIPTION": (
        "Play Accordion solitaire and read its leaderboards. A card is rank then suit (`AS`, `TH`),"
        " and the move `7H>7C` puts the pile topped by 7H onto the pile topped by 7C."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SORT_OPERATIONS": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "accordion_site.api.examples.add_examples",
    ],
    "ENUM_SUFFIX": "",
    "ENUM_NAME_OVERRIDES": {
        "Level": ["classic", "relaxed"],
        "GameLevel": ["classic", "relaxed", "sprint", "puzzle"],
        "RaceLevel": ["sprint", "relaxed", "classic"],
    },
    "PATH_CONVERTER_OVERRIDES": {
        "day": {"type": "string", "pattern": r"^(today|\d{4}-\d\d-\d\d)$", "example": "today"},
        "level": {"type": "string", "enum": ["classic", "relaxed"], "example": "classic"},
    },
}
