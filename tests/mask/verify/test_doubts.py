"""What stays in clear and may identify someone is told of, and is hidden for a cautious user."""

import pytest

from pii_ingest.mask.restore.text import restore
from support.marks import corpus, masker

COLUMN = "| Метка | Сумма |\n|---|---|\n" + "".join(
    f"| {cell} | 10 |\n"
    for cell in ("a@example.net", "b@example.net", "c@example.net", "тот, с рынка", "Итого")
)


def doubts(text, **settings):
    found = masker(**settings).mask(text).doubts
    return [[text[start:end] for start, end in doubt.places] for doubt in found]


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Проверьте 5550142-77031 до пятницы.", [["5550142-77031"]]),
        ("Сумма 55501427 руб., артикул 555014277031, срок 2025-03-12.", []),
        (
            "Заходите на kedron.beauty, файл index.js, код GR634058623IM.",
            [["kedron.beauty"], ["GR634058623IM"]],
        ),
        ("Начало\nДатаСписано=01.01.2024\nЖивёт в селе, д. Бурундеево", []),
        ("Договорились с Бурундеем.", [["Бурундеем"]]),
        (COLUMN, [["тот, с рынка"]]),
        ("Привезли от Бурундея, а Бурундею не сказали.", [["Бурундея", "Бурундею"]]),
        ("Поставка задерживается, срок переносится на 4 недели.", []),
    ],
)
def test_rules_raise_a_doubt_once_for_each_value(text, doubted):
    assert doubts(text, ner=False) == doubted


def test_a_type_that_was_not_asked_for_raises_no_doubt():
    assert doubts("Проверьте 5550142-77031 до пятницы.", types=("PERSON",)) == []


def test_doubts_are_ranked_lie_outside_the_labels_and_go_when_cautious():
    raised = 0
    for text in corpus("business")[:15]:
        masked, cautious = masker().mask(text), masker(cautious=True)
        hidden = cautious.mask(text)
        chances = [doubt.chance for doubt in masked.doubts]
        assert chances == sorted(chances, reverse=True)
        for start, end in (place for doubt in masked.doubts for place in doubt.places):
            raised += 1
            assert not any(one.start < end and start < one.end for one in masked.replacements)
            assert any(one.start <= start and end <= one.end for one in hidden.replacements)
        assert hidden.doubts == ()
        assert restore(hidden.text, cautious.mapping).text == text
    assert raised > 3
