import pytest

from pii_ingest.mask.text.tables import PassageFields

LINES = ["| ФИО | ИНН |\n", "| Зотов | 1 |\n", "| Ким | 2 |\n", "| Орлов | 3 |\n"]
TEXT = "".join(LINES)
# Two lines each, so that each passage starts with the last line of the one before.
SPANS = [(TEXT.index(LINES[at]), TEXT.index(LINES[at + 1]) + len(LINES[at + 1])) for at in range(3)]


@pytest.mark.parametrize("order", [(0, 1, 2), (2,), (2, 0, 1), (1, 1)])
def test_a_passage_has_its_headers_whichever_were_read_before_it(order):
    fields, expected = PassageFields(TEXT, SPANS), [["Зотов"], ["Зотов", "Ким"], ["Ким", "Орлов"]]
    for index in order:
        passage = TEXT[slice(*SPANS[index])]
        names = [passage[f.start : f.end] for f in fields.of(index) if f.column and f.name == "фио"]
        assert names == expected[index]
