"""The text that a person typed, from the parts that their mail program made of it."""

from collections.abc import Iterator
from email.message import EmailMessage
from typing import Any, cast

from starpost.rules import Refusal, split_lines


def texts_of(mail: EmailMessage) -> Iterator[str]:
    """The body in each of its forms, the most faithful first, and then any attached text."""
    plain, html = mail.get_body(("plain",)), mail.get_body(("html",))
    # A program that sends both often breaks the plain form's long lines for good.
    if html is not None and not (plain is not None and _is_flowed(plain)):
        try:
            yield _text_of(html)
        except Refusal:
            if plain is None:
                raise
    yield from map(_text_of, _plain_parts(mail))


def _is_flowed(part: Any) -> bool:
    return str(part.get_param("format")).lower() == "flowed"


def _plain_parts(part: Any) -> Iterator[Any]:
    """Not those of an enclosed mail, which its sender only passes on."""
    if part.get_content_type() == "text/plain":
        yield part
    elif part.get_content_maintype() == "multipart" and part.is_multipart():
        for each in part.iter_parts():
            yield from _plain_parts(each)


def _text_of(part: Any) -> str:
    try:
        text = cast(bytes, part.get_payload(decode=True)).decode(
            part.get_content_charset("utf-8"), "replace"
        )
    except (LookupError, ValueError):
        raise Refusal("unknown_charset", "The mail's charset is unknown. Send UTF-8.") from None
    # No database stores a lone surrogate, and PostgreSQL no NUL.
    text = text.encode(errors="replace").decode().replace("\0", " ")
    if part.get_content_subtype() == "html":
        return _from_html(text)
    if _is_flowed(part):
        return _unflow(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
    return text


def _unflow(text: str, delete_space: bool) -> str:
    """Joins the lines that were broken only for sending (RFC 3676). Quotations stay as they are."""
    pieces, flowing = [], False
    for sent in split_lines(text):
        line, stands_alone = sent.removeprefix(" "), sent.startswith(">") or sent == "-- "
        if flowing and stands_alone:
            pieces.append("\n")
        flowing = line.endswith(" ") and not stands_alone
        pieces.append((line[:-1] if delete_space else line) if flowing else line + "\n")
    return "".join(pieces)


def _from_html(html: str) -> str:
    from inscriptis import Inscriptis
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.html_properties import Display
    from inscriptis.model.config import ParserConfig
    from inscriptis.model.html_element import HtmlElement
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8")
    tree = etree.fromstring(html.encode(), parser) if html.strip() else None
    # At such a fault, as when tags are nested 256 deep, the parser leaves out all the rest.
    if parser.error_log.filter_from_fatals():
        raise Refusal("unreadable_html", "The mail's HTML is nested too deeply. Send plain text.")
    if tree is None:
        return ""

    # Mail programs make a paragraph of each line, and put the mail being answered in a quotation.
    css = CSS_PROFILES["strict"] | {
        "p": HtmlElement(display=Display.block),
        "blockquote": HtmlElement(display=Display.none),
    }
    return str(Inscriptis(tree, ParserConfig(css=css)).get_text()).replace("\xa0", " ")
