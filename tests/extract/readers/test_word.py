import docx
import pytest

from pii_ingest.extract import ExtractError
from support import acts, needs
from support.documents import read, saved, unzipped, zipped

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{RELATIONS}" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def run(text):
    return f"<w:r><w:rPr><w:b/></w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(text):
    return f"<w:p>{run(text)}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{cell}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def relations(targets):
    """Each relationship is named after its kind."""
    listed = "".join(
        f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if ":" in target else "/>")
        for kind, target in targets.items()
    )
    return f"<Relationships>{listed}</Relationships>"


def document(body, link="https://example.org", **parts):
    targets = {kind: f"{kind}.xml" for kind in parts} | {"hyperlink": link}
    return zipped(
        {
            "_rels/.rels": relations({"officeDocument": "word/document.xml"}),
            "word/_rels/document.xml.rels": relations(targets),
            "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
            **{
                f"word/{kind}.xml": f"<w:part {NAMESPACES}>{content}</w:part>"
                for kind, content in parts.items()
            },
        }
    )


def field(code, result):
    edge = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    instruction = f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return edge("begin") + instruction + edge("separate") + run(result) + edge("end")


BOX = f"<w:txbxContent>{paragraph('В рамке')}</w:txbxContent>"


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        (run("Вет") + run("рова"), "Ветрова"),
        (f"<w:ins>{run('новое')}</w:ins><w:del><w:r><w:delText>старое</w:delText></w:r></w:del>", "новое"),
        (f"<w:sdt><w:sdtPr/><w:sdtContent>{run('Ветрова')}</w:sdtContent></w:sdt>", "Ветрова"),
        (f'<w:fldSimple w:instr="AUTHOR">{run("Ветрова")}</w:fldSimple>', "Ветрова"),
        (field("MERGEFIELD Name", "Ветрова"), "Ветрова"),
        (field('HYPERLINK "https://t.me/vetrova"', "чат"), "чат (https://t.me/vetrova)"),
        (f'<w:hyperlink r:id="hyperlink">{run("сайт")}</w:hyperlink>', "сайт (https://example.org)"),
        (f"{run('а')}<w:r><w:tab/><w:t>б</w:t><w:br/><w:t>в</w:t></w:r>", "а\tб\nв"),
        (
            f"<mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"
            "</mc:AlternateContent>",
            "В рамке",
        ),
    ],
)
def test_what_a_paragraph_may_hold(inside, expected):
    assert read(document(f"<w:p>{inside}</w:p>")).text == f"{expected}\n"


def test_headers_notes_and_comments():
    data = document(
        f'<w:p>{run("Текст")}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>',
        header=paragraph("Сверху"),
        footer=paragraph("Снизу"),
        footnotes=f'<w:footnote w:id="2">{paragraph("Сноска")}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{paragraph("В конце")}</w:endnote>',
        comments=f'<w:comment w:id="0" w:author="Анна">{paragraph("Проверить")}</w:comment>',
    )
    assert read(data).text.strip().split("\n\n") == [
        "Текст[^2]",
        *("## Headers and footers", "Сверху", "Снизу"),
        *("## Notes", "[^2]: Сноска", "[^e2]: В конце"),
        *("## Comments", "[^c0]: Анна: Проверить"),
    ]


def test_merged_and_nested_tables():
    wide = '<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>' + paragraph("Стороны")
    nested = table([paragraph("ИНН"), paragraph("123")])
    body = table([wide, paragraph("Итог")], [paragraph("а|б") + paragraph("в"), nested, paragraph("5")])
    assert (
        read(document(body)).text == "| Стороны |  | Итог |\n|---|---|---|\n| а\\|б<br>в | ИНН; 123 | 5 |\n"
    )


def test_strict_namespaces():
    usual, strict = (
        b"schemas.openxmlformats.org/wordprocessingml/2006",
        b"purl.oclc.org/ooxml/wordprocessingml",
    )
    parts = {
        name: part.replace(usual, strict) for name, part in unzipped(document(paragraph("Текст"))).items()
    }
    assert read(zipped(parts)).text == "Текст\n"


def test_headings_and_automatic_numbers():
    file = docx.Document()
    file.add_heading("Предмет", 2)
    for style in ("List Number", "List Number", "List Bullet"):
        file.add_paragraph("Пункт", style)
    assert read(saved(file)).text == "## Предмет\n\n1. Пункт\n\n2. Пункт\n\n- Пункт\n"


def test_what_is_left_unread_is_named():
    assert read(document(paragraph("Текст"), image="", oleObject="")).unread == (
        "1 embedded object",
        "1 picture",
    )
    with pytest.raises(ExtractError, match="no text to read, only 1 picture"):
        read(document("", image=""))


@needs.office
@pytest.mark.parametrize("suffix", ["doc", "odt", "rtf"])
def test_other_formats_of_the_same_document(tmp_path, suffix):
    file = docx.Document()
    file.sections[0].footer.paragraphs[0].text = "Исполнитель Ветрова"
    for cell, text in zip(file.add_table(1, 2).rows[0].cells, ("Имя", "Анна"), strict=True):
        cell.text = text
    [data] = acts.converted(tmp_path, suffix, {"a.docx": saved(file)}).values()
    text = read(data, f"a.{suffix}").text
    assert "| Имя | Анна |" in text
    assert "Исполнитель Ветрова" in text


def test_without_libreoffice_the_refusal_says_so(monkeypatch):
    monkeypatch.setattr(needs.libreoffice, "program", lambda: None)
    with pytest.raises(ExtractError, match="need LibreOffice"):
        read(zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": "<a/>"}))
