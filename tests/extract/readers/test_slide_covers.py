"""Text under an opaque shape stays hidden."""

import pptx
import pytest
from pptx.dml.color import RGBColor
from pptx.enum.shapes import MSO_SHAPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from support.documents import read, saved

SECRET = "Скидка 37 пунктов"
FRAME, ONE_WORD = (100, 200, 300, 40), (160, 205, 30, 25)


def text_box(shapes):
    shapes.add_textbox(*map(Pt, FRAME)).text = SECRET


def rectangle(shapes, place=FRAME, colour=None):
    shape = shapes.add_shape(MSO_SHAPE.RECTANGLE, *map(Pt, place))
    if colour:
        shape.fill.solid()
        shape.fill.fore_color.rgb = RGBColor.from_string(colour)
    return shape


@pytest.fixture
def deck():
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[1])
    return deck


@pytest.fixture
def shapes(deck):
    return deck.slides[0].shapes


def body(deck):
    return read(saved(deck), "a.pptx").text.removeprefix("# Slide 1").strip()


@pytest.mark.parametrize(("place", "colour"), [(FRAME, None), (FRAME, "FFFFFF"), (ONE_WORD, "000000")])
def test_covered_text_is_left_out_and_told_of(deck, shapes, place, colour):
    text_box(shapes)
    rectangle(shapes, place, colour)
    extraction = read(saved(deck), "a.pptx")
    assert (extraction.text, extraction.unread) == ("# Slide 1\n\n[█]\n", ("1 blacked-out passage",))


def test_a_correction_replaces_the_old_text(deck, shapes):
    text_box(shapes)
    rectangle(shapes, colour="FFFFFF").text = "Скидки нет"
    assert body(deck) == "[█]\n\nСкидки нет"


def test_placeholders_stand_where_the_master_has_them(deck, shapes):
    shapes.title.text, shapes.placeholders[1].text = "Итоги", SECRET
    rectangle(shapes, ONE_WORD, "000000")
    assert body(deck) == "## Итоги\n\n[█]"


def test_a_group_that_was_moved(deck, shapes):
    group = shapes.add_group_shape()
    text_box(group.shapes)
    group.top = Pt(400)
    rectangle(shapes)
    assert body(deck) == SECRET
    rectangle(shapes, (100, 400, 300, 40))
    assert body(deck) == "[█]"


def test_only_the_covered_cell_of_a_table(deck, shapes):
    table = shapes.add_table(2, 2, *map(Pt, (100, 200, 300, 80))).table
    for cell, text in zip(table.iter_cells(), ["Товар", "Скидка", "Болт", "37"], strict=True):
        cell.text = text
    rectangle(shapes, (250, 240, 150, 40), "000000")
    assert body(deck) == "| Товар | Скидка |\n|---|---|\n| Болт | [█] |"


def test_text_on_in_or_beside_a_shape_is_read(deck, shapes):
    rectangle(shapes, colour="000000")
    text_box(shapes)
    rectangle(shapes, (100, 238, 300, 40), "000000")
    rectangle(shapes, (370, 205, 25, 25), "FF0000")
    rectangle(shapes).fill.background()
    colour = rectangle(shapes, colour="000000")._element.xpath(".//a:srgbClr")[0]
    colour.append(parse_xml(f'<a:alpha {nsdecls("a")} val="40000"/>'))
    assert body(deck) == SECRET


def test_text_that_an_animation_uncovers_is_read(deck, shapes):
    text_box(shapes)
    target = f'<p:timing {nsdecls("p")}><p:spTgt spid="{rectangle(shapes).shape_id}"/></p:timing>'
    deck.slides[0]._element.append(parse_xml(target))
    assert body(deck) == SECRET
