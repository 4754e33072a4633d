"""Whatever a page looks like, its layout loses no word."""

import random
import re

import pytest

from pii_ingest.extract.page import Page, PageWord, Ruling
from pii_ingest.extract.readers.pdf.flow import to_markdown


def random_pages(seed):
    """Words roughly in columns, with odd sizes, overlaps and stray lines. Each has a number of its own."""
    chance, pages, number = random.Random(seed), [], 100_000
    stops = sorted(chance.sample(range(0, 500, 20), chance.randint(1, 6)))
    for _ in range(chance.randint(1, 3)):
        places, y = [], 0
        for _ in range(chance.randint(0, 25)):
            y += chance.choice([0, 5, 12, 12, 12, 20, 50])
            places += [(x + chance.choice([0, 0, 0, 3, 30]), y) for x in stops if chance.random() < 0.7]
        places.sort(key=chance.choice([lambda place: place, lambda place: place[::-1], hash]))
        words = []
        for order, (x, y) in enumerate(places):
            number += 7
            text = chance.choice(["{}", "w{}", "W{}-", "{},00"]).format(number)
            width, height = chance.choice([0, 8, 15, 15, 40]), chance.choice([0, 10, 10, 10, 10, 10, 24])
            words.append(PageWord(x, y, x + width, y + height, text, order, chance.random() < 0.5))
        across = [Ruling(at, -5, 600) for at in range(-5, 400, chance.choice([30, 200, 999]))]
        down = [Ruling(x - 2, -5, chance.choice([100, 400])) for x in stops if seed % 3 == 0]
        pages.append(Page(words, across, down))
    return pages


def numbers(text):
    return sorted(re.findall(r"1\d{5}", text))


@pytest.mark.parametrize("mode", ["auto", "layout", "stream"])
def test_every_word_comes_out_once(mode):
    for seed in range(400):
        pages = random_pages(seed)
        expected = numbers(" ".join(word.text for page in pages for word in page.words))
        assert numbers(to_markdown(pages, mode)) == expected, seed
