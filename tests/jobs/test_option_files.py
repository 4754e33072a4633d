"""Lists as people keep them."""

import pytest

from pii_ingest import Options, SettingsError, redact_text
from pii_ingest.jobs.option_files import read_dictionary, read_identifiers


def saved(folder, text, encoding="utf-8"):
    (folder / "list.csv").write_bytes(text.encode(encoding))
    return folder / "list.csv"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Ромашка, ООО", "Ромашка"),
        ("Ромашка ООО", "Ромашка"),
        ("Ромашка (АО)", "Ромашка"),
        ("Ромашка;7701234560", "Ромашка"),
        ("Ромашка,7701234560,ООО", "Ромашка"),
        ("Ромашка ООО, ИНН 7701234560", "Ромашка"),
        ("4\tРомашка\t150000\t12.03.2024", "Ромашка"),
        ("12. Ромашка", "Ромашка"),
        ("• Ромашка", "Ромашка"),
        ('"ООО ""Ромашка"""', 'ООО "Ромашка"'),
        ("Рога, копыта и Ко", "Рога, копыта и Ко"),
        ("5 карманов", "5 карманов"),
        ("585", "585"),
    ],
)
def test_a_line_of_a_dictionary_gives_its_company(tmp_path, line, name):
    assert read_dictionary(saved(tmp_path, line), "list").names == (name,)


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8-sig", "utf-16"])
def test_a_dictionary_saved_from_a_spreadsheet_hides_its_cells_and_not_its_header(tmp_path, encoding):
    path = saved(tmp_path, "№;Наименование;Код\r\n1;Ромашка ООО;7701234561\r\n2;Вектор;\r\n", encoding)
    masked = redact_text("Наименование: ромашка, 1 шт., 7701234561", Options(org_dict=path, ner=False))
    assert masked.startswith("Наименование: {{ORG_1}}, 1 шт., {{")


def test_a_number_that_the_spreadsheet_rounded_is_refused_by_its_line(tmp_path):
    with pytest.raises(SettingsError, match="line 2"):
        read_identifiers(saved(tmp_path, "ФИО;ИНН\nВалеев;5,001E+11\n"), "list")
