from io import BytesIO

import docx
import pytest
from PIL import Image

from pii_ingest.extract.rewrite.ooxml import editable
from pii_ingest.mask.errors import LeakError
from support.copies import RELATIONS, Parts, copy_of, everything_in, saved, text_of

NAME = "Загорулько Степан Ильич"
BODY = "word/document.xml"
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
A = 'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"'
WHEN = 'w:id="9" w:date="2024-01-01T00:00:00Z"'
TYPE = "application/vnd.openxmlformats-officedocument"


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*inside):
    return f"<w:p>{''.join(inside)}</w:p>"


def field(code, result="итог"):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{k}"/></w:r>' for k in ("begin", "separate", "end")
    )
    codes = "".join(f"<w:r><w:instrText>{half}</w:instrText></w:r>" for half in (code[:14], code[14:]))
    return begin + codes + separate + run(result) + end


def drawing(kind, inside, attributes='name="Рисунок 1"'):
    return (
        f'<w:drawing><wp:inline><wp:extent cx="900000" cy="400000"/><wp:docPr id="7" {attributes}/>'
        f'<a:graphic {A}><a:graphicData uri="http://schemas.{kind}">{inside}</a:graphicData></a:graphic>'
        "</wp:inline></w:drawing>"
    )


def text_box(text, attributes='name="Надпись 1"'):
    content = f"<w:txbxContent>{paragraph(run(text[:5]), run(text[5:]))}</w:txbxContent>"
    shape = f"<wps:wsp><wps:cNvSpPr/><wps:spPr/><wps:txbx>{content}</wps:txbx><wps:bodyPr/></wps:wsp>"
    modern = drawing("microsoft.com/office/word/2010/wordprocessingShape", shape, attributes)
    return (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="wps">{modern}</mc:Choice><mc:Fallback><w:pict>'
        f"<v:shape><v:textbox>{content}</v:textbox></v:shape></w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )


def document(body="", first="Договор подряда"):
    made = docx.Document()
    made.add_paragraph(first)
    made.sections[0].header.paragraphs[0].text = "верх"
    made.sections[0].footer.paragraphs[0].text = "низ"
    parts = Parts(saved(made))
    parts.insert(BODY, "<w:sectPr", body)
    # python-docx brings 800 KB of styles that no test needs.
    parts.write("word/styles.xml", f"<w:styles {W}></w:styles>")
    return parts


def with_note(kind, inside):
    def plant(parts):
        parts.insert(BODY, "<w:sectPr", paragraph(f'<w:r><w:{kind}Reference w:id="2"/></w:r>'))
        notes = f'<w:{kind}s {W}><w:{kind} w:id="2"{inside}</w:{kind}></w:{kind}s>'
        parts.add(
            BODY, f"{kind}s", f"word/{kind}s.xml", notes, content_type=f"{TYPE}.wordprocessingml.{kind}s+xml"
        )

    return plant


def with_link(parts):
    parts.insert(BODY, "<w:sectPr", paragraph(f'<w:hyperlink r:id="rId900">{run("пишите")}</w:hyperlink>'))
    parts.relate(BODY, "hyperlink", "mailto:zagorulko@pochta-primer.ru", mode="External")


def with_chart(parts):
    chart = "openxmlformats.org/drawingml/2006/chart"
    reference = f'<c:chart xmlns:c="http://schemas.{chart}" r:id="rId900"/>'
    parts.insert(BODY, "<w:sectPr", paragraph(f"<w:r>{drawing(chart, reference)}</w:r>"))
    parts.add(
        BODY,
        "chart",
        "word/charts/chart1.xml",
        f'<c:chartSpace xmlns:c="http://schemas.{chart}" xmlns:r="{RELATIONS}">'
        "<c:chart><c:plotArea><c:pieChart>"
        f'<c:ser><c:idx val="0"/><c:order val="0"/><c:cat><c:strRef><c:f>\'{NAME}\'!$A$1</c:f><c:strCache>'
        f'<c:pt idx="0"><c:v>{NAME}</c:v></c:pt></c:strCache></c:strRef></c:cat></c:ser>'
        '</c:pieChart></c:plotArea></c:chart><c:externalData r:id="rId900"/></c:chartSpace>',
        content_type=f"{TYPE}.drawingml.chart+xml",
    )
    parts.add("word/charts/chart1.xml", "package", "word/embeddings/book.xlsx", NAME)


def with_object(parts):
    shape = '<w:object><v:shape id="s1"/><o:OLEObject ProgID="Package" r:id="rId900"/></w:object>'
    parts.insert(BODY, "<w:sectPr", paragraph(f"<w:r>{shape}</w:r>"))
    parts.add(BODY, "oleObject", "word/embeddings/object1.bin", NAME)


def with_template(parts):
    parts.insert("word/settings.xml", "<w:defaultTabStop", '<w:attachedTemplate r:id="rId900"/>')
    parts.relate("word/settings.xml", "attachedTemplate", f"file:///C:/Users/{NAME}/a.dotx", mode="External")


def in_body(*inside):
    return lambda parts: parts.insert(BODY, "<w:sectPr", paragraph(*inside))


def in_part(part, before, new):
    return lambda parts: parts.insert(part, before, new)


HIDING_PLACES = {
    "header": in_part("word/header1.xml", "</w:hdr>", paragraph(run(NAME))),
    "footer": in_part("word/footer1.xml", "</w:ftr>", paragraph(run(NAME))),
    "footnote": with_note("footnote", f">{paragraph(run(NAME))}"),
    "endnote": with_note("endnote", f">{paragraph(run(NAME))}"),
    "comment": with_note("comment", f' w:author="">{paragraph(run(NAME))}'),
    "comment's author": with_note("comment", f' w:author="{NAME}" w:initials="Загор">{paragraph(run("да"))}'),
    "empty comment's author": with_note("comment", f' w:author="{NAME}"><w:p/>'),
    "text box and its fallback": in_body(text_box(NAME)),
    "alt text": in_body(text_box("печать", f'name="{NAME}" descr="{NAME}" title="{NAME}"')),
    "watermark": in_body(
        f'<w:r><w:pict><v:shape id="{NAME}"><v:textpath string="{NAME}"/></v:shape></w:pict></w:r>'
    ),
    "hidden text": in_body(f"<w:r><w:rPr><w:vanish/></w:rPr><w:t>{NAME}</w:t></w:r>"),
    "tracked deletion": in_body(
        f'<w:del {WHEN} w:author="a"><w:r><w:delText>{NAME}</w:delText></w:r></w:del>'
    ),
    "tracked move": in_body(f'<w:moveFrom {WHEN} w:author="a">{run(NAME)}</w:moveFrom>'),
    "reviser": in_body(f'<w:ins {WHEN} w:author="{NAME}">{run("срок")}</w:ins>'),
    "field code": in_body(field(f' DOCPROPERTY "{NAME}" ')),
    "simple field": in_body(f'<w:fldSimple w:instr="AUTHOR {NAME}">{run("автор")}</w:fldSimple>'),
    "link in a field": in_body(field(f'HYPERLINK "mailto:zagorulko@pochta-primer.ru" \\o "{NAME}"')),
    "link target": with_link,
    "tooltip": in_body(f'<w:hyperlink w:anchor="Загорулько" w:tooltip="{NAME}">{run("сюда")}</w:hyperlink>'),
    "bookmark": in_body('<w:bookmarkStart w:id="1" w:name="Загорулько"/><w:bookmarkEnd w:id="1"/>'),
    "content control": in_body(
        f'<w:sdt><w:sdtPr><w:alias w:val="{NAME}"/><w:tag w:val="{NAME}"/>'
        f'<w:dropDownList w:lastValue="{NAME}"><w:listItem w:value="{NAME}"/></w:dropDownList>'
        f"</w:sdtPr><w:sdtContent>{run('нет')}</w:sdtContent></w:sdt>"
    ),
    "style": in_part(
        "word/styles.xml",
        "</w:styles>",
        f'<w:style w:type="paragraph" w:customStyle="1" w:styleId="{NAME}">'
        f'<w:name w:val="{NAME}"/></w:style>',
    ),
    "list's label": lambda parts: parts.replace("word/numbering.xml", 'w:val="%1."', f'w:val="{NAME} %1."'),
    "variable": in_part(
        "word/settings.xml", "</w:settings>", f'<w:docVars><w:docVar w:name="a" w:val="{NAME}"/></w:docVars>'
    ),
    "template's path": with_template,
    "chart": with_chart,
    "embedded object": with_object,
    "XML comment": in_body(f"<!-- {NAME} -->"),
    "custom XML": lambda parts: parts.write("customXml/item1.xml", f"<a>{NAME}</a>"),
    "properties": lambda parts: parts.replace("docProps/core.xml", "python-docx", NAME),
    "thumbnail": lambda parts: parts.write("docProps/thumbnail.jpeg", NAME),
    "unknown part": lambda parts: parts.add(BODY, "novelty", "word/novelty.xml", f"<a>{NAME}</a>"),
    "unrelated part": lambda parts: parts.write(f"{NAME}.txt", NAME),
}


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_name_that_is_nowhere_else_leaves_its_hiding_place(place):
    parts = document()
    HIDING_PLACES[place](parts)
    assert "загор" in everything_in(parts.zipped()).lower().replace("zagor", "загор")
    copy = copy_of(parts.zipped())
    assert "загор" not in everything_in(copy.data).lower().replace("zagor", "загор")
    assert text_of(copy.restored()) == text_of(parts.zipped())


def test_a_name_split_over_runs_is_masked_whole_in_the_first_runs_format():
    bold = "<w:r><w:rPr><w:b/></w:rPr><w:t>Загору</w:t></w:r>"
    copy = copy_of(document(paragraph(run("Подписал "), bold, run("лько Степан Ильич лично"))).zipped())
    runs = docx.Document(BytesIO(copy.data)).paragraphs[1].runs
    assert [(r.text, r.bold) for r in runs] == [("Подписал ", None), ("{{PERSON_1}}", True), (" лично", None)]


def test_a_name_broken_by_a_line_or_a_cells_paragraph_comes_back_broken():
    broken = paragraph(run("Загорулько Степан"), "<w:r><w:br/></w:r>", run("Ильич"))
    cell = f"<w:tc>{paragraph(run('Мухина Ольга'))}{paragraph(run('Павловна'))}</w:tc>"
    data = document(f"{broken}<w:tbl><w:tblPr/><w:tblGrid/><w:tr>{cell}</w:tr></w:tbl><w:p/>").zipped()
    copy = copy_of(data)
    assert text_of(copy.data) == copy.markdown
    assert "Ильич" not in copy.markdown and "Павловна" not in copy.markdown
    assert text_of(copy.restored()) == text_of(data)


@pytest.mark.parametrize(
    "code", [r" PAGE \* Arabic \* MERGEFORMAT ", r' TOC \o "1-3" \h \z \u ', "=SUM(ABOVE)"]
)
def test_a_field_that_holds_no_text_still_works(code):
    assert code in Parts(copy_of(document(paragraph(field(code))).zipped()).data).read(BODY)


def test_styles_keep_their_names_and_fonts_are_not_people():
    made = docx.Document()
    made.styles.add_style("Пункт договора", 1).font.name = "Times New Roman"
    made.add_paragraph("Подписали Роман Загорулько и Марк Владимирович Светлов", "Пункт договора")
    made.add_paragraph().add_run("подпись").font.name = "Vladimir Script"
    style = docx.Document(BytesIO(copy_of(saved(made)).data)).paragraphs[0].style
    assert (style.name, style.font.name) == ("Пункт договора", "Times New Roman")


def test_a_picture_goes_and_the_text_beside_it_stays():
    Image.new("RGB", (9, 9)).save(picture := BytesIO(), "PNG")
    made = docx.Document()
    made.add_paragraph().add_run("Место печати").add_picture(picture)
    copy = docx.Document(BytesIO(data := copy_of(saved(made)).data))
    assert (copy.paragraphs[0].text, len(copy.inline_shapes)) == ("Место печати", 0)
    assert not any("media" in name for name in Parts(data))


def test_a_theme_that_loses_a_picture_keeps_its_three_fills():
    parts, theme = document(), "word/theme/theme1.xml"
    parts.insert(
        theme,
        "</a:bgFillStyleLst>",
        f'<a:blipFill><a:blip xmlns:r="{RELATIONS}" r:embed="rId900"/></a:blipFill>',
    )
    parts.add(theme, "image", "word/media/paper.png", "paper")
    assert "<a:noFill/></a:bgFillStyleLst>" in Parts(copy_of(parts.zipped()).data).read(theme)


def test_deleted_rows_and_paragraphs_leave_no_gaps():
    mark = f'<w:del {WHEN} w:author="a"/>'
    gone = f'<w:del {WHEN} w:author="a"><w:r><w:delText>снято</w:delText></w:r></w:del>'
    rows = f"<w:tr><w:tc>{paragraph(run('цена'))}</w:tc></w:tr>"
    rows += f"<w:tr><w:trPr>{mark}</w:trPr><w:tc>{paragraph(gone)}</w:tc></w:tr>"
    body = f"<w:tbl><w:tblPr/><w:tblGrid/>{rows}</w:tbl>"
    body += paragraph(f"<w:pPr><w:rPr>{mark}</w:rPr></w:pPr>", gone) + paragraph(run("конец"))
    copy = docx.Document(BytesIO(copy_of(document(body).zipped()).data))
    assert len(copy.tables[0].rows) == 1
    assert [p.text for p in copy.paragraphs] == ["Договор подряда", "конец"]


def test_an_edited_copy_restores_old_lines_as_they_were_and_new_ones_by_grammar():
    copy = copy_of(document(first="В лице Мухиной Ольги Павловны, тел. 8 (912) 345-67-89").zipped())
    edited = docx.Document(BytesIO(copy.data))
    added = edited.add_paragraph("Передать ")
    for piece in ("{{PER", "SON_1", "}} и {{PERSON_7}}"):
        added.add_run(piece)
    restored = docx.Document(BytesIO(copy.restored(saved(edited))))
    assert [p.text for p in restored.paragraphs] == [
        "В лице Мухиной Ольги Павловны, тел. 8 (912) 345-67-89",
        "Передать Мухиной Ольге Павловне и [unknown value]",
    ]


def test_labels_that_an_editor_left_in_deletions_and_fallbacks_are_restored_too():
    copy = copy_of(document(first=NAME).zipped())
    edited = Parts(copy.data)
    deletion = f'<w:del {WHEN} w:author="a"><w:r><w:delText>{{{{PERSON_1}}}}</w:delText></w:r></w:del>'
    edited.insert(BODY, "<w:sectPr", paragraph(deletion) + paragraph(text_box("{{PERSON_1}}")))
    restored = Parts(copy.restored(edited.zipped())).read(BODY)
    assert restored.count(NAME) == 4
    assert "SON_1" not in restored


def test_a_restored_value_may_hold_what_xml_cannot():
    copy = copy_of(document(first=NAME).zipped())
    copy.mapping.texts.clear()
    entry = copy.mapping.labels["{{PERSON_1}}"]
    entry.type, entry.original = "OTHER", "а\x0cб <&>"
    assert text_of(copy.restored()).startswith("а б <&>\n")


def test_the_gate_fails_a_copy_whose_markup_still_has_a_value():
    parts = document(first="Пишите на zagorulko@pochta-primer.ru")
    parts.insert("word/settings.xml", "</w:settings>", '<w:novelty w:to="zagorulko@pochta-primer.ru"/>')
    with pytest.raises(
        LeakError, match=r"^the leak gate found a EMAIL value in the markup of the masked copy$"
    ):
        copy_of(parts.zipped())


def test_the_gate_fails_a_copy_whose_text_was_not_written(monkeypatch):
    monkeypatch.setattr(editable, "write_back", lambda *_: {})
    with pytest.raises(LeakError, match="in the text of the masked copy"):
        copy_of(document(first=NAME).zipped())
