from pii_ingest.mask.russian.sorted_words import SortedWords

WORDS = sorted(f"{stem}{end}" for stem in "бор бор-бор ёж кот яр bob".split() for end in ["", *"аеиоуыя"])


def test_each_word_is_found_at_its_place_and_no_other_word_is():
    words = SortedWords([word.encode() for word in WORDS])
    assert list(map(words.find, WORDS)) == list(range(len(WORDS)))
    assert list(map(bytes.decode, words)) == WORDS
    assert words.isdisjoint(["", "a", "бо", "ор", "котик", "ёжя-", "ѣ", "\ud800"])
    assert not words.isdisjoint(["бо", "бор"])
