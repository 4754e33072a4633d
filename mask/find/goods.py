"""Places where a proper name is a product's: goods, vehicles and skills."""

import re

from pii_ingest.mask.passage import Passage

_THINGS = r"товар|номенклатур|материал|продукци|издели|модель|марка|бренд|тмц"
_SKILLS = r"навык|технолог|стек|skills|программы|инструменты|системы"
_HEADER = re.compile(
    f"{_THINGS}|{_SKILLS}|наименование (?:работ|услуг|оборуд)|оборудовани|производител|артикул"
)
_LEAD = re.compile(
    rf"\b(?:(?:{_THINGS})\w*: [^,;.:\n]*|(?:{_SKILLS})\w*:?\s[^.:\n]*, |(?:{_SKILLS})\w*:\s|(?:автомобил\w+"
    rf"|а/м) (?:[\w-]+ )?|(?:материал|модел[ьи]|марк[аи]|препарат) |навыки\n(?:[^\n]{{1,30}}\n){{0,4}})$"
)


def among_goods(passage: Passage, offset: int) -> bool:
    return bool(_HEADER.search(passage.header_at(offset)) or _LEAD.search(passage.before(offset, 100)))
