"""Generated numbers cover every remainder, so that a lost `% 10` cannot hide."""

import random

import pytest

from pii_ingest.mask.find.identifiers import checksums


def weighted(digits, weights):
    return sum(int(digit) * weight for digit, weight in zip(digits, weights, strict=True))


def inn_10(body):
    remainder = weighted(body, (2, 4, 10, 3, 5, 9, 4, 6, 8)) % 11
    return remainder, f"{body}{remainder % 10}"


def inn_12(body):
    body += str(weighted(body, (7, 2, 4, 10, 3, 5, 9, 4, 6, 8)) % 11 % 10)
    remainder = weighted(body, (3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8)) % 11
    return remainder, f"{body}{remainder % 10}"


def ogrn(body):
    remainder = int(body) % (11 if len(body) == 12 else 13)
    return remainder, body + str(remainder)[-1]


def snils(body):
    remainder = weighted(body, range(9, 0, -1)) % 101
    return remainder, f"{body}{0 if remainder == 100 else remainder:02}"


def card(body):
    doubled = "".join(str(int(digit) * (2 - place % 2)) for place, digit in enumerate(reversed(body)))
    remainder = sum(map(int, doubled)) % 10
    return remainder, f"{body}{-remainder % 10}"


@pytest.mark.parametrize(
    ("check", "complete", "length", "remainders"),
    [
        (checksums.inn, inn_10, 9, 11),
        (checksums.inn, inn_12, 10, 11),
        (checksums.ogrn, ogrn, 12, 11),
        (checksums.ogrn, ogrn, 14, 13),
        (checksums.snils, snils, 9, 101),
        (checksums.luhn, card, 15, 10),
        (checksums.luhn, card, 18, 10),
    ],
)
def test_a_right_number_passes_and_a_wrong_digit_fails(check, complete, length, remainders):
    chance, seen = random.Random(1), set()
    for _ in range(1500):
        remainder, number = complete("".join(chance.choices("0123456789", k=length)))
        seen.add(remainder)
        assert check(number)
        assert not check(number[:-1] + str((int(number[-1]) + 1) % 10))
    assert seen == set(range(remainders))
