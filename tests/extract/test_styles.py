import pytest

from pii_ingest.extract.styles import Style, styled

PLAIN, RAISED, LOWERED, STRUCK = Style.PLAIN, Style.RAISED, Style.LOWERED, Style.STRUCK


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        ([("54", PLAIN), ("1 ", RAISED), ("НК", PLAIN)], "54¹ НК"),
        ([("H", PLAIN), ("2", LOWERED), ("O", PLAIN)], "H₂O"),
        ([("333", PLAIN), ("1", RAISED), (".2", RAISED)], "333^(1.2)"),
        ([("(подпись Ветровой)", RAISED)], "(подпись Ветровой)"),
        ([(digit, RAISED) for digit in "7700123450"], "^(7700123450)"),
        ([("30", STRUCK), ("45", PLAIN)], "~~30~~45"),
        ([(" Вет", STRUCK), ("", PLAIN), ("рова \nАнна", STRUCK)], " ~~Ветрова~~ \n~~Анна~~"),
        ([("м", STRUCK), ("2", STRUCK | RAISED)], "~~м²~~"),
        ([("а", PLAIN), (" ", STRUCK | RAISED), ("б", PLAIN)], "а б"),
    ],
)
def test_a_look_that_has_a_meaning_is_spelt_out(runs, text):
    assert styled(runs) == text
