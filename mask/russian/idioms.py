"""Phrases in which a word that can be a name is not one. Both patterns take folded text."""

import re

# «Надежда на успех», «август 2024».
IDIOM = re.compile(
    r"август \d|лада (?:веста|гранта|калина|приора|ларгус|нива)|надежд\w{1,2} (?:на|нет|есть|умира|\w+ть\b)"
    r"|вер\w{1,2} в (?:то|себя|успех|лучш)|любов\w{1,2} к\b|слава богу|\w+ и [а-я]+ость"
)
# What stands before a town that is also a name: «г. Владимир», «в Кирове».
AT_PLACE = re.compile(r"\b(?:г\.?|город\w{0,2}|пос\.|с\.|ст\.|м\.|метро|в|во|из|под|до) ?$")
