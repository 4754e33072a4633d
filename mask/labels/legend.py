"""A note for the model at the end of a masked text: keep the labels, and who is a woman or a man."""

import re

from .mapping import Mapping
from .syntax import LABEL

_NOTE = (
    "Примечание для модели: личные данные заменены метками. Переноси метки в ответ без изменений "
    "и без окончаний, вместо них потом подставят настоящие значения. Это примечание не повторяй."
)
_GENDERS = {"f": "Женщины", "m": "Мужчины"}
# An editor or a chat may have changed the line ends, or trimmed the last one.
_LEGEND = re.compile(
    rf"(?:\r?\n){{0,2}}{re.escape(_NOTE)}"
    rf"(?:\s{{1,4}}(?:{'|'.join(_GENDERS.values())}): (?:\{{\{{\w+\}}\}}[,.] ?)+)*(?:\r?\n\Z)?"
)


def legend(masked: str, mapping: Mapping) -> str:
    """Empty for a text that has no label of this mapping."""
    labels = [label for label in dict.fromkeys(LABEL.findall(masked)) if label in mapping.labels]
    lines = [_NOTE] if labels else []
    for gender, caption in _GENDERS.items():
        if people := [label for label in labels if mapping.labels[label].extra.get("gender") == gender]:
            lines.append(f"{caption}: {', '.join(people)}.")
    return "\n".join(lines)


def with_legend(masked: str, mapping: Mapping) -> str:
    note = legend(masked, mapping)
    return f"{masked}\n\n{note}\n" if note else masked


def last_legend(text: str) -> tuple[int, int] | None:
    """Where it is, with the line ends that came with it. An earlier one was the source's own text."""
    at = text.rfind(_NOTE)
    found = _LEGEND.search(text, max(0, at - len("\r\n\r\n"))) if at >= 0 else None
    return found.span() if found else None


def without_legend(text: str) -> str:
    start, end = last_legend(text) or (0, 0)
    return text[:start] + text[end:]
