"""Check digits. Each function takes the value as written, separators and all."""

from ...text.numbers import only_digits

_INN_WEIGHTS = (3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8)


def _inn_digit(body: str) -> str:
    weights = _INN_WEIGHTS[-len(body) :]
    return str(sum(int(digit) * weight for digit, weight in zip(body, weights, strict=True)) % 11 % 10)


def inn(value: str) -> bool:
    number = only_digits(value)
    if len(number) == 12:
        return number[10:] == _inn_digit(number[:10]) + _inn_digit(number[:11])
    return len(number) == 10 and number[9] == _inn_digit(number[:9])


def ogrn(value: str) -> bool:
    """OGRN has 13 digits and OGRNIP 15."""
    number = only_digits(value)
    return len(number) in (13, 15) and int(number[:-1]) % (len(number) - 2) % 10 == int(number[-1])


def snils(value: str) -> bool:
    number = only_digits(value)
    total = sum(int(digit) * (9 - place) for place, digit in enumerate(number[:9]))
    return len(number) == 11 and total % 101 % 100 == int(number[9:])


def luhn(value: str) -> bool:
    number = [int(digit) for digit in reversed(only_digits(value))]
    return (sum(number[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in number[1::2])) % 10 == 0
