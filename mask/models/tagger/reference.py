"""A fixed input that ties the weights to the features and to the network that they were trained with."""

import hashlib

from ...records import Finding, Strength
from ...text.passage import passages
from .. import named_entities
from .units import Channel, Units

_TEXT = """Договор № 15/к от 12.03.2025

ООО «Северный кабель» в лице директора Зотовой И.П. (zotova_85, Skype) продаёт Lenovo ThinkPad.

| Контрагент | Адрес | Сумма |
|---|---|---|
| ВОЛГАПРОМСНАБ | Тула, ул. Мира, 5-12 | 1 250,00 |
Исполнитель: Фёдор Ильич Кораблёв, налоговая инспекция, Сбербанк
"""


def inputs() -> tuple[list[Channel], list[int]]:
    [passage] = passages(_TEXT, named_entities)
    units, name = Units(passage), _TEXT.index("Зотовой")
    found = [Finding(name, name + len("Зотовой И.П."), "PERSON", "any", Strength.CUED)]
    return [*units.of_text(bare_organisations=True), units.of_findings(found)], units.roots()


def fingerprint() -> str:
    features = [sorted(describe(key)) for describe, keys in inputs()[0] for key in keys]
    return hashlib.sha256(ascii(features).encode()).hexdigest()
