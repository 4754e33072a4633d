"""Places where a proper name is a thing's: goods, vehicles, skills, and what is called after someone."""

import re

from ..text.passage import Passage

_THINGS = r"товар|номенклатур|материал|продукци|издели|модель|марка|бренд|тмц"
_SKILLS = r"навык|технолог|стек|skills|программ(?:ы|(?=:))|инструменты|системы"
_ITEMS = r"чай|кофе|вод[ау]|сыр|масло|конфеты|печенье|вино|пиво|сок|антивирус|подписк[аиу]"
_HEADER = re.compile(
    f"{_THINGS}|{_SKILLS}|наименование (?:работ|услуг|оборуд)|оборудовани|производител|артикул"
)
_LEAD = re.compile(
    rf"\b(?:(?:{_THINGS})\w*: [^,;.:\n]*|(?:{_SKILLS})\w*:?\s(?:[^.:\n]|\.(?=\w))*, |(?:{_SKILLS})\w*:\s"
    r"|(?:автомобил\w+"
    rf"|а/м) (?:[\w-]+ )?|(?:материал|модел[ьи]|марк[аи]|препарат|лада|[фе]?гис|аис|гербицид|{_ITEMS}) "
    r"|навыки\n"
    r"(?:[^\n]{1,30}\n){0,4})$"
)
_CALLED_AFTER = (
    r"болезн|синдром|симптом|метод|алгоритм|теорем|раствор|шкал|диаграмм|критери|преми[яию] им|систем|проб"
    r"|поз|принцип|цеп|формул|тест|фильтр|протокол|расстояни|реакци|салат|торт|сорт|аппарат|препарат"
    r"|погрузчик|трактор|кран|катетер|задач|уравнени|цикл"
)
_GRADED = r"стади|степен|стол|проб|классификаци|диет|мониторировани|окраск|индекс|балл"
_EPONYM = re.compile(
    rf"\b(?:(?:{_CALLED_AFTER})\w{{0,3}} (?:[\w-]+(?: и| \w+ые,|,) ){{0,3}}|(?:{_GRADED})\w{{0,2}} "
    r"(?:№ ?\d+ )?по )$"
)
_SOFTWARE = re.compile(
    r"консультант ?плюс|гранд[- ]смет|контур[. ](?:экстерн|диадок|фокус|эльб|бухгалтери|толк|закупк)"
    r"|яндекс[. ](?:директ(?!ор)|метрик|вордстат|трекер|вебмастер|телемост|браузер|диск|360)"
    r"|лицензи\w касперск"
)
_NAMED_AFTER = re.compile(
    r"(?:\bим\.\s?|(?<!от )(?<!по )\bимени\s)(?:(?:адм|акад|ак|проф)\. ?)?(?:\w\. ?){0,2}$"
)
_KIND_OF_PLACE = re.compile(
    r"\b(?:(?:п|с|д|пос|дер)\.|пгт|сел[оае]|деревн[яие]|посел(?:ок|к[ае]|ени[ея])|округ|рек[аиеу]|приток) ?$"
)
_KEY = re.compile(r"\d?=")
_MEASURE = re.compile(r"[»\"]?(?: [а-я]{2,12}\.?)? \d[\d,.х*]{0,10} ?(?:г|кг|мл|л|м|см|мм)\b(?![./])")


def among_goods(passage: Passage, offset: int) -> bool:
    return bool(_HEADER.search(passage.header_at(offset)) or _LEAD.search(passage.before(offset, 100)))


def is_eponym(passage: Passage, offset: int) -> bool:
    """Болезнь Паркинсона, проба по Нечипоренко."""
    return bool(_EPONYM.search(passage.before(offset, 70)))


def is_named_after(passage: Passage, offset: int) -> bool:
    """Завод имени Лихачёва."""
    return bool(_NAMED_AFTER.search(passage.before(offset, 22)))


def is_measured(passage: Passage, end: int) -> bool:
    """Whether a pack's size follows, as on a receipt: «Обои Камилла 1,06х10м»."""
    return bool(_MEASURE.match(passage.folded, end))


def is_software(passage: Passage, end: int) -> bool:
    """Whether a name that ends here is part of a well-known program's: Яндекс Директ."""
    near = _SOFTWARE.finditer(passage.folded, max(0, end - 30), end + 30)
    return any(name.start() < end <= name.end() + len("ого") for name in near)


def is_called_a_place(passage: Passage, offset: int) -> bool:
    """Село Ракитино, река Славянка."""
    return bool(_KIND_OF_PLACE.search(passage.before(offset, 12)))


def is_explained(passage: Passage, start: int, end: int) -> bool:
    """Whether a capitalised word is a village, a thing, an eponym, or a key as in «ДатаСписано=»."""
    is_key = _KEY.match(passage.text, end) and passage.text.endswith("\n", 0, start)
    return (
        bool(is_key)
        or is_called_a_place(passage, start)
        or among_goods(passage, start)
        or is_named_after(passage, start)
    )
