"""Reading other programs' XML, within limits."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from luckdesk.core.errors import Refused
from luckdesk.core.limits import Limit
from luckdesk.core.words import tr
from luckdesk.exchange import figures
from luckdesk.store.format.envelope import DEEPEST, too_deep

MOST_TAGS = Limit(2_000_000, tr("It has more than the limit of {n} tags."))
_LONGEST_TEXT = 1_000_000


def decode(markup: str) -> Element:
    """Raises Refused. With no document type there are no entities, to swell or to be fetched."""
    MOST_TAGS.check(markup.count("<"))
    builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > DEEPEST:
            raise too_deep()
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def document_type(_name: str, _system: object, _public: object, own: bool) -> None:
        if own:
            raise Refused(tr("It is XML that declares entities or types of its own."))

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, document_type
    try:
        parser.Parse(markup, True)
    except (expat.ExpatError, ValueError):
        raise Refused(tr("Its XML is broken at line {n}.", n=parser.ErrorLineNumber)) from None
    return builder.close()


def text(element: Element, *paths: str) -> str:
    """At the first of some paths that has any. Paragraphs stand a line each."""
    for path in paths:
        found = element.find(path)
        parts = [] if found is None else [*found] if found.find("p") is not None else [found]
        if said := "\n".join(filter(None, ("".join(p.itertext()).strip() for p in parts))):
            return said[:_LONGEST_TEXT]
    return ""


def whole(element: Element, *paths: str) -> int | None:
    read = figures.read(text(element, *paths))
    return read.numbers[0] if read else None
