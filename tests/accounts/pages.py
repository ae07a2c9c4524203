"""What people do on the account pages, through a test client."""

import re

PASSWORD = "seven of clubs"


def sign_up(client, name, password=PASSWORD, email="", **extra):
    form = {"username": name, "password1": password, "email": email}
    return client.post("/accounts/signup/", form, **extra)


def sign_in(client, name, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": name, "password": password}, **extra)


def signed_in_as(client):
    user = client.get("/accounts/").context["user"]
    return user.username if user.is_authenticated else None


def link_in(text):
    return re.search(r"http://[^/]+(/accounts/password/reset/key/[-\w]+/)", text)[1]


def use_reset_link(client, link, password):
    form_page = client.get(link, follow=True)
    return client.post(form_page.request["PATH_INFO"], {"password1": password})


def play(client, daily, moves):
    """Start the daily and make the first moves of its line. Gives the game as the API has it."""
    start = {"level": daily.level, "daily": str(daily.date)}
    game = client.post("/api/v1/games/", start, "application/json").json()
    for move in daily.deal.solution[len(game["moves"]) : moves]:
        body = {"move": str(move), "version": game["version"]}
        game = client.post(f"/api/v1/games/{game['id']}/moves/", body, "application/json").json()
    return game
