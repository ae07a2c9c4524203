"""Reading a page as a browser does, however its template is laid out."""

from html import unescape

from django.test.html import Element, parse_html
from django.utils.html import strip_tags


def visible_text(html):
    return " ".join(unescape(strip_tags(html)).split())


def elements(html, name, **attributes):
    """Those with this name and these attributes. `classes` stands for `class`."""
    wanted = {("class" if key == "classes" else key, value) for key, value in attributes.items()}

    def below(parent):
        for child in parent.children:
            if isinstance(child, Element):
                if name in (child.name, "*") and wanted <= set(child.attributes):
                    yield child
                yield from below(child)

    return list(below(parse_html(f"<div>{html}</div>")))


def texts(html, name, **attributes):
    return [_text(element) for element in elements(html, name, **attributes)]


def attribute(html, name, wanted, **attributes):
    (element,) = elements(html, name, **attributes)
    return dict(element.attributes)[wanted]


def _text(node):
    parts = node.children if isinstance(node, Element) else None
    return node.strip() if parts is None else " ".join(filter(None, map(_text, parts)))
