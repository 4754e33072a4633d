"""Legal forms of companies: ООО, акционерное общество."""

import re

from .lexicon import any_of

LEGAL_FORM = re.compile(
    rf"(?:{any_of('legal_forms')}|обществ\w{{1,2}}\sс\sограниченной\sответственностью"
    r"|акционерн\w{2,3}\sобществ\w{1,2}|(?:торгов|гостев|издательск)\w{2,3} дом\w{0,2}|групп\w{1,2} компаний"
    r"|некоммерческ\w{2,3} (?:организаци|партнерств)\w{1,2}|унитарн\w{2,3} предприяти\w{1,2}"
    r"|адвокатск\w{2,3} бюро|коллеги\w{1,2} адвокатов|товариществ\w{1,2} собственников \w+)(?![\w-])"
)
FORM_BEFORE = re.compile(rf"(?<!\w){LEGAL_FORM.pattern}\s?([«\"]?)$", re.IGNORECASE)
_WITH_FORM = re.compile(rf"{LEGAL_FORM.pattern}\s*[«\"]?(.+?)[»\"]?", re.IGNORECASE)


def without_legal_form(company: str) -> str:
    match = _WITH_FORM.fullmatch(company)
    return match[1] if match else company
