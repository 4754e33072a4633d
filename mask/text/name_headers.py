"""Headers and field names that ask for a person's name. Every pattern takes folded text."""

import re

FULL_NAME = r"ф\.? ?и\.? ?о\b\.?"
_PARTS = r"фамилия|имя|отчество|surname|(?:first|last|middle)[ _]?name"

# A label that is nothing more.
NAME_LABEL = re.compile(rf"{FULL_NAME}|{_PARTS}|name")
# A column whose cells start with a surname, and not with a job title.
NAME_COLUMN = re.compile(rf"^(?:{FULL_NAME}|фамилия)(?!.*должн)")
ONE_PART = re.compile(rf"^(?:(?:прежняя |девичья )?(?:{_PARTS})|имя,? (?:и )?отчество)(?: ?\(.*\))?$")
WHOLE_NAME = re.compile(
    rf"\b{FULL_NAME}|фамилия,? (?:и )?(?:имя|инициалы)|имя,? (?:и )?фамилия|full[ _]?name"
    r"|расшифровка подписи|контактное лицо"
)
