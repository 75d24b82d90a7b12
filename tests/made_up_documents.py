"""Small documents, written out by hand. The fuzzer starts from them too."""

import io
import zipfile
import zlib

COURIER = b"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"
PICTURE = b"q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def drawn(text, x, y, size=10, direction=(1, 0)):
    """A letter is 0.6 of the size wide."""
    cos, sin = direction
    letters = text.encode("cp1252").hex()
    return f"BT /F {size} Tf {cos} {sin} {-sin} {cos} {x} {y} Tm <{letters}> Tj ET\n".encode()


def stream(content, entries=b""):
    packed = zlib.compress(content)
    return b"<<%s/Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (entries, len(packed), packed)


def pdf(*pages, font=COURIER, forms=()):
    """Each page is its drawing commands. They and the `forms` may draw the form number N by `/XN Do`."""
    first = 5 + len(forms)
    kids = b" ".join(b"%d 0 R" % (first + 2 * number) for number in range(len(pages)))
    names = b"".join(b"/X%d %d 0 R" % (number, 5 + number) for number in range(len(forms)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 595 842]>>" % (kids, len(pages)),
        b"<</Font<</F 4 0 R>>/XObject<<%s>>>>" % names,
        font,
        *(stream(form, b"/Subtype/Form/BBox[0 0 595 842]/Resources 3 0 R") for form in forms),
    ]
    for page in pages:
        objects.append(b"<</Type/Page/Parent 2 0 R/Resources 3 0 R/Contents %d 0 R>>" % (len(objects) + 2))
        objects.append(stream(page))
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF\n"


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def odt(body):
    return {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "content.xml": f"<office:document-content>{body}</office:document-content>",
    }


def epub(*chapters):
    """The members of a book, whose chapters are named and packed against their reading order."""
    numbers = range(len(chapters), 0, -1)
    items = "".join(
        f'<item id="c{n}" href="text/part%20{n}.xhtml" media-type="application/xhtml+xml"/>' for n in numbers
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    return {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
        **{f"OPS/text/part {n}.xhtml": chapters[-n] for n in reversed(numbers)},
    }
