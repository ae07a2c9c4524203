"""Reading a page as a browser does, however its template is laid out."""

from html import unescape

from django.test.html import Element, parse_html
from django.utils.html import strip_tags


def visible_text(html):
    return " ".join(unescape(strip_tags(html)).split())


def elements(html, tag, *, classes="", **attributes):
    """Those with this tag, all of these classes and these attributes."""

    def matches(element):
        own = dict(element.attributes)
        has_classes = set(classes.split()) <= set((own.get("class") or "").split())
        return tag in (element.name, "*") and has_classes and attributes.items() <= own.items()

    def below(parent):
        for child in parent.children:
            if isinstance(child, Element):
                if matches(child):
                    yield child
                yield from below(child)

    return list(below(parse_html(f"<div>{html}</div>")))


def texts(html, tag, **attributes):
    return [_text(element) for element in elements(html, tag, **attributes)]


def attribute(html, tag, wanted, **attributes):
    (element,) = elements(html, tag, **attributes)
    return dict(element.attributes)[wanted]


def _text(node):
    parts = node.children if isinstance(node, Element) else None
    return node.strip() if parts is None else " ".join(filter(None, map(_text, parts)))
