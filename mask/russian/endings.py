"""How surnames and patronymics end, in any case. Every pattern takes a folded word.

Keyed labels do not use these: `name_words.py` has their frozen copy.
"""

import re

_POSSESSIVE = r"(?:[ое]в|[иы]н)(?:а|у|е|ым|ой)?"
_ADJECTIVAL = r"[сц]к(?:ий|ая|ого|ому|им|ой|ую)"

PATRONYMIC = re.compile(r"..(?:[ое]вич|ьич|.ыч)(?:а|у|ем|ом|е)?$|..(?:[ое]вн|иничн)(?:а|ы|е|у|ой)$")
# For a word that no dictionary holds.
ANY_SURNAME = re.compile(
    rf"...(?:{_POSSESSIVE}|{_ADJECTIVAL}|[сц]ких|[енчшйь]ко|ых"
    r"|(?:[ую]к|ян|янц|[иы]ч|ман|берг|штейн)(?:а|у|ом|ем|е)?|дзе|швили|заде)$"
)
# For an ordinary word that people may bear too: Лыков, Крутых.
RUSSIAN_SURNAME = re.compile(rf"..(?:{_POSSESSIVE}|{_ADJECTIVAL}|[иы]х)$")
# Hardly any other word ends so.
PLAIN_SURNAME = re.compile(rf"..(?:{_POSSESSIVE}|енко)$")
