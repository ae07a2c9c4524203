"""A post, and each service's addresses and JSON. People's text stays text in all of them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from common import outbox
from leaderboard.chat.models import Service

# Chats find links and mentions in plain text too, by these signs with no space after them.
_TRIGGER = re.compile(r"[@#&:.{\N{IDEOGRAPHIC FULL STOP}\N{FULLWIDTH FULL STOP}](?=\S)")
_BRACKETS = str.maketrans("<>", "\u2039\u203a")
_MARKDOWN = re.compile(r"[\\`*_~|\[\]()#.+-]")


@dataclass(frozen=True)
class Post:
    heading: str
    lines: list[str]
    link_label: str
    link: str
    """A page of this site. It is the post's only link."""

    def as_text(self) -> str:
        """For a member to paste into a chat."""
        return "\n".join([*map(_inert, [self.heading, *self.lines]), self.link])


def _inert(text: str) -> str:
    return _TRIGGER.sub("\\g<0>\N{ZERO WIDTH SPACE}", text.translate(_BRACKETS))


def _slack(post: Post) -> dict[str, Any]:
    def plain(text: str) -> dict[str, Any]:
        return {"type": "plain_text", "text": escape(text, quote=False), "emoji": False}

    texts = [plain(text) for text in (post.heading, "\n".join(post.lines)) if text]
    # A button would need an app that answers its clicks.
    texts.append({"type": "mrkdwn", "text": f"<{post.link}|{post.link_label}>"})
    return {
        "text": texts[0]["text"],
        "mrkdwn": False,
        "unfurl_links": False,
        "blocks": [{"type": "section", "text": text} for text in texts],
    }


def _discord(post: Post) -> dict[str, Any]:
    heading, *lines = (_MARKDOWN.sub(r"\\\g<0>", text) for text in [post.heading, *post.lines])
    # An embed holds 4,096 characters, and `content` only 2,000.
    text = "\n".join([f"**{heading}**", *lines, f"[{post.link_label}]({post.link})"])
    return {"embeds": [{"description": text}], "allowed_mentions": {"parse": []}}


def _teams(post: Post) -> dict[str, Any]:
    def block(text: str, **style: str) -> dict[str, Any]:
        # A TextBlock would read Markdown, and a TextRun does not.
        run = {"type": "TextRun", "text": text, **style}
        return {"type": "RichTextBlock", "spacing": "None", "inlines": [run]}

    card = {
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.2",
        "body": [block(post.heading, weight="Bolder"), *map(block, filter(None, post.lines))],
        "actions": [{"type": "Action.OpenUrl", "title": post.link_label, "url": post.link}],
    }
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
    return {"type": "message", "attachments": [attachment]}


def _google_chat(post: Post) -> dict[str, Any]:
    # A card's text is a subset of HTML. A text message has no way to escape its markup.
    texts = ["<br>".join(escape(line, quote=False) for line in post.lines)] if post.lines else []
    button = {"text": post.link_label, "onClick": {"openLink": {"url": post.link}}}
    widgets: list[dict[str, Any]] = [{"textParagraph": {"text": text}} for text in texts]
    widgets.append({"buttonList": {"buttons": [button]}})
    card = {"header": {"title": post.heading}, "sections": [{"widgets": widgets}]}
    return {"fallbackText": post.heading, "cardsV2": [{"cardId": "post", "card": card}]}


class Format(NamedTuple):
    hosts: tuple[str, ...]
    path: str
    """A pattern for how its webhooks' paths begin."""
    payload: Callable[[Post], dict[str, Any]]


FORMATS = {
    Service.SLACK: Format(("hooks.slack.com", "hooks.slack-gov.com"), r"services/\w", _slack),
    Service.DISCORD: Format(
        ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com"),
        r"api/(v\d+/)?webhooks/\d+/[\w-]+/?(\?|$)",
        _discord,
    ),
    Service.TEAMS: Format(
        (".environment.api.powerplatform.com", ".logic.azure.com"),
        r"([\w/]+/)?workflows/[\w-]+/triggers/",
        _teams,
    ),
    Service.GOOGLE_CHAT: Format(
        ("chat.googleapis.com",), r"v1/spaces/[\w-]+/messages\?", _google_chat
    ),
}


def service_of(address: str) -> Service | None:
    """The path decides, so that a host in `OUTBOX_HOSTS` can stand in for any of them."""
    for service, (hosts, path, _payload) in FORMATS.items():
        if outbox.is_allowed(address, hosts) and re.match(f"https://[^/]+/{path}", address):
            return service
    return None


def payload_for(service: Service, post: Post) -> dict[str, Any]:
    inert = Post(_inert(post.heading), list(map(_inert, post.lines)), post.link_label, post.link)
    return FORMATS[service].payload(inert)
