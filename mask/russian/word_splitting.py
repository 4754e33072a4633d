"""Where one word ends and the next begins."""

import re

from ..records import Span
from .letters import fold
from .vocabulary import analyse

WORD = re.compile(r"[^\W\d_]{1,60}(?:(?:-(?<!\bex-)(?<!\bэкс-)|'(?![sm]\b))[^\W\d_]{1,60}){0,4}")
_GLUED = re.compile(r"[А-ЯЁа-яё][а-яё]+(?:[А-ЯЁ][а-яё]+){0,8}(?:[А-ЯЁ][а-яё]*|[A-Z][a-z]+)")
_THROUGH_PATRONYMIC = re.compile(r".+?[а-яё][А-ЯЁ][а-яё]+?(?:[ое]вн(?:ой|[аыеу])|(?:[ое]в|ь)ич(?:ем|[ау])?)")
_WITH_INITIALS = re.compile(r"[А-ЯЁ][а-яё]+[А-ЯЁ]{2}")
_HUMP = re.compile(r".[a-zа-яё]*")


def split_glued(spelling: str, start: int) -> list[Span]:
    """ИвановаИринаПавловна is three words, while СеверСтальТранс is one."""
    if _WITH_INITIALS.fullmatch(spelling) and analyse(fold(spelling[:-2])).surname:  # ЛаптеваЕС
        return [(start, start + len(spelling) - 2), (start + len(spelling) - 2, start + len(spelling))]
    if (name := _THROUGH_PATRONYMIC.match(spelling)) and len(spelling) > name.end() + 2:  # …Сергеевнапросит
        rest = name.end() + (not spelling[name.end()].isalpha())  # no word starts with a hyphen
        return [*split_glued(name[0], start), (start + rest, start + len(spelling))]
    if _GLUED.fullmatch(spelling):
        humps = list(_HUMP.finditer(spelling))
        names = [analyse(fold(hump[0])) for hump in humps if len(hump[0]) > 1]
        # Text copied from a page loses the space between two of its elements.
        ran_together = names[0].common if spelling[0].islower() else names[0].first and not names[0].common
        if (
            any(word.patronymic for word in names)
            or all(word.name for word in names)
            or (ran_together and len(names[0].text) > 3)
        ):
            return [(start + hump.start(), start + hump.end()) for hump in humps]
    return [(start, start + len(spelling))]
