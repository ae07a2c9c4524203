"""What a person reads or hears of a page, and what only a program does."""

import json
import re
from html.parser import HTMLParser

SPOKEN = {"alt", "aria-description", "aria-label", "aria-valuetext", "placeholder", "title"}
DESCRIPTIONS = {"description", "og:description", "og:image:alt", "og:title"}
VERBATIM = {"code", "kbd", "script", "style"}
# Capitals alone are a card, a race's code, or a term such as UTC.
NAMES = re.compile(r"(https?://|webcal://|127\.0\.0\.1|testserver)\S+|\b(Accordion|[A-Z\d]+)\b")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.said, self.attributes, self._verbatim, self._id = [], [], None, None
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        values = {name: value or "" for name, value in attributes}
        # A language is named in itself, and a time zone as its database has it.
        is_a_name = (tag == "option" and "lang" in values) or values.get("name") == "zone"
        if not self._verbatim and (tag in VERBATIM or is_a_name):
            self._verbatim, self._id = tag, values.get("id")
        is_description = values.get("name", values.get("property")) in DESCRIPTIONS
        for name, value in values.items():
            is_for_a_script = name.startswith("data-") and re.match("[A-Z][a-z]+[ .]", value)
            if name in SPOKEN or is_for_a_script or (name == "content" and is_description):
                self.said.append(value)
            else:
                self.attributes.append((name, value))

    def handle_endtag(self, tag):
        if tag == self._verbatim:
            self._verbatim = None

    def handle_data(self, text):
        if not self._verbatim:
            self.said.append(text)
        elif self._id == "table-words" and text:
            self.said.extend(_strings(json.loads(text)))

    @property
    def links(self):
        return [value for name, value in self.attributes if name in {"href", "hx-get"}]

    def latin(self):
        """The passages that hold a word in Latin letters."""
        passages = (" ".join(passage.split()) for passage in self.said)
        return {
            passage
            for passage in passages
            if re.search("[A-Za-z]{2}", NAMES.sub("", re.sub(r"%\(\w+\)s|{\w+}", "", passage)))
        }


def _strings(value):
    if isinstance(value, str):
        return [value]
    return [
        text
        for each in (value.values() if isinstance(value, dict) else value)
        for text in _strings(each)
    ]
