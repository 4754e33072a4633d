"""Invented identifiers with correct checksums, and Russian money formatting."""

import random
import uuid


def weighted(digits, weights):
    return sum(int(d) * w for d, w in zip(digits, weights, strict=True))


class Fake(random.Random):
    """A seeded source of identifiers. Each document has its own, so editing one leaves the rest alone."""

    def digits(self, count):
        return "".join(self.choices("0123456789", k=count))

    def inn(self, tax_office, length=10):
        """Ten digits for a firm, twelve for a person."""
        weights = (3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8)
        number = tax_office + self.digits(5 if length == 10 else 6)
        while len(number) < length:
            number += str(weighted(number, weights[-len(number) :]) % 11 % 10)
        return number

    def ogrn(self, year, tax_office):
        number = f"1{year % 100:02}{tax_office}{self.digits(5)}"
        return number + str(int(number) % 11 % 10)

    def snils(self):
        n = str(self.randrange(20_000_000, 199_999_999)).zfill(9)
        return f"{n[:3]}-{n[3:6]}-{n[6:]} {weighted(n, range(9, 0, -1)) % 101 % 100:02}"

    def account(self, bik, kind="40702"):
        """A rouble account; its ninth digit is the key that ties it to the bank."""
        return keyed(bik[-3:], f"{kind}810", self.digits(4) + "00" + self.digits(5))

    def contract_uid(self):
        """A loan's UID: a version 1 UUID and a check character."""
        body = uuid.UUID(int=self.getrandbits(128), version=1)
        check = sum(int(c, 16) * (i % 10 + 1) for i, c in enumerate(body.hex)) % 16
        return f"{body}-{check:x}"


def keyed(bank, head, tail):
    key = weighted(f"{bank}{head}0{tail}", ((7, 1, 3) * 8)[:23]) * 3 % 10
    return f"{head}{key}{tail}"


def correspondent_account(bik):
    return keyed("0" + bik[4:6], "30101810", "00000000" + bik[-3:])


def money(kopecks):
    return f"{kopecks // 100:,}".replace(",", " ") + f",{kopecks % 100:02}"
