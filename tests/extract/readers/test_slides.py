import pptx
import pytest
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from pii_ingest.extract import ExtractError
from support import needs
from support.documents import converted, read, saved, unzipped, zipped

BOX = (100_000, 2_000_000, 4_000_000, 900_000)
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
TABLE = "| Отдел | ФИО |\n|---|---|\n| Склад | Ветрова |\n| Склад | Громов |"


@pytest.fixture(scope="module")
def deck():
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = "Итоги"
    line = slide.shapes.add_group_shape().shapes.add_textbox(*BOX).text_frame.paragraphs[0]
    for text, look in (("30", {"strike": "sngStrike"}), ("45 м", {}), ("2", {"baseline": "30000"})):
        run = line.add_run()
        run.text = text
        run._r.get_or_add_rPr().attrib.update(look)
    hidden = line.add_run()
    hidden.text = "скидка 37"
    hidden._r.get_or_add_rPr().append(
        parse_xml(f'<a:highlight {nsdecls("a")}><a:srgbClr val="000000"/></a:highlight>')
    )
    table = slide.shapes.add_table(3, 2, *BOX).table
    for cell, text in zip(
        table.iter_cells(), ["Отдел", "ФИО", "Склад", "Ветрова", "", "Громов"], strict=True
    ):
        cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    slide.shapes.add_textbox(20_000_000, *BOX[1:]).text = "Черновик"
    slide.notes_slide.notes_text_frame.text = "Сказать о премии"
    deck.slides.add_slide(deck.slide_layouts[6])._element.set("show", "0")
    return saved(deck)


def test_groups_tables_notes_and_hidden_slides(deck):
    extraction = read(deck, "a.pptx")
    assert extraction.text.strip().split("\n\n") == [
        *(
            "# Slide 1",
            "## Итоги",
            "~~30~~45 м²[█]",
            TABLE,
            "## Notes",
            "Сказать о премии",
            "# Slide 2 (hidden)",
        )
    ]
    assert extraction.unread == ("1 off-slide shape", "1 blacked-out passage")


@pytest.mark.parametrize(
    ("authors", "comment"),
    [("commentAuthors", "<text>Верно</text>"), ("authors", "<txBody><p><r><t>Верно</t></r></p></txBody>")],
)
def test_old_and_new_comments(deck, authors, comment):
    parts = unzipped(deck)
    for listing, kind in (("_rels/presentation", authors), ("slides/_rels/slide1", "comments")):
        relation = f'<Relationship Id="c" Type="{RELATIONS}/{kind}" Target="/{kind}.xml"/></'
        parts[f"ppt/{listing}.xml.rels"] = parts[f"ppt/{listing}.xml.rels"].replace(b"</", relation.encode())
    parts[f"{authors}.xml"] = '<list><author id="7" name="Лукина"/></list>'
    parts["comments.xml"] = f'<list><cm authorId="7">{comment}</cm></list>'
    assert "## Comments\n\n[^c1]: Лукина: Верно\n" in read(zipped(parts), "a.pptx").text


@pytest.mark.parametrize(("limits", "option"), [({"pages": 1}, "max_pages"), ({"cells": 5}, "max_cells")])
def test_limits(deck, limits, option):
    with pytest.raises(ExtractError, match=option):
        read(deck, "a.pptx", limits)


@needs.office
@pytest.mark.parametrize("suffix", ["ppt", "odp"])
def test_other_formats_of_the_same_deck(deck, tmp_path, suffix):
    text = read(converted(deck, "a.pptx", suffix, tmp_path), f"a.{suffix}").text
    assert all(part in text for part in ("Итоги", "45 м²", "Громов", "Сказать о премии"))
