"""Chooses a preset by a document's content."""

import re

AUTO = "auto"
_OPENING = 20_000
_LEAST_SIGNS = 3
# Each sign counts once. They are our own words, so naming them in a message leaks nothing.
_SIGNS = {
    "resume": {
        "a CV title": r"резюме|curriculum vitae|\bcv\b",
        "work experience": r"опыт работы|мест[оа] работы|трудовая деятельность|experience",
        "education": r"образование|education",
        "skills": r"навыки|skills",
        "a desired job": r"желаемая (?:должность|зарплата)|ожидания|готова? к (?:переезду|командировкам)",
        "a personal section": r"о себе|обо мне|личные качества|знание языков|about me",
        "dates of jobs": r"настоящее время|по н\. ?в\.|present",
    },
    "accounting": {
        "a primary document's title": (
            r"счет[- ](?:фактур|на оплату|№)|накладная|\bупд\b|\bакт\b|платежное поручение"
            r"|ведомость|выписка|реестр|авансовый отчет|расчетный лист"
        ),
        "VAT or income tax": r"\bндс\b|\bндфл\b",
        "totals": r"итого|всего к оплате|к выплате",
        "bank requisites": r"\bбик\b|\bр/с|\bкпп\b|расчетный счет",
        "debit and credit": r"дебет|сальдо|начислено|подотчет|перерасход",
        "parties to a sale": r"поставщик|покупатель|плательщик|контрагент|заемщик",
        "sums": r"\d,\d\d\b|сумма",
        "pay": r"\bоклад|\bтаб(?:\.|ельный) ?(?:№|номер)",
    },
}


def choose(text: str) -> tuple[str, str]:
    """A built-in preset's name, and why."""
    opening = text[:_OPENING].lower().replace("ё", "е")
    # An accountant's CV is full of accounting words, while an invoice has none of a CV's.
    for preset, signs in _SIGNS.items():
        seen = [sign for sign, pattern in signs.items() if re.search(pattern, opening)]
        if len(seen) >= _LEAST_SIGNS:
            return preset, f"it has {', '.join(seen)}"
    return "all", "it is not plainly a CV or an accounting document"
