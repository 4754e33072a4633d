"""How each mention was spelt in the texts that a mapping masked.

A new version of a text keeps only its changed lines, so a mapping grows by what was edited.
"""

from collections import Counter
from collections.abc import Iterable

# The start, end and spelling of each label in one masked line.
Spellings = list[tuple[int, int, str]]
# A masked line's digest -> the spellings at each occurrence of the line.
Lines = dict[str, list[Spellings]]
# The digests of one text's versions, the oldest first.
Versions = tuple[str, ...]


class Texts(dict[str, Lines]):
    """By a masked text's digest, the lines that its earlier versions do not give.

    Stored lines are replaced and never changed in place, so a copy may share them.
    """

    def __init__(
        self, stored: dict[str, Lines] | None = None, versions: Iterable[Iterable[str]] = ()
    ) -> None:
        super().__init__(stored or {})
        # Only for the texts that have several versions.
        self._versions: dict[str, Versions] = {}
        for texts in versions:
            self._set_versions(tuple(texts))
        # A line -> a text that stores it. It is built when a second text is remembered.
        self._holders: dict[str, str] = {}

    def _set_versions(self, versions: Versions) -> None:
        self._versions.update(dict.fromkeys(versions, versions))

    def _versions_of(self, text: str) -> Versions:
        return self._versions.get(text, (text,))

    def versions(self) -> list[Versions]:
        """Of each text that has several."""
        return [versions for text, versions in self._versions.items() if text == versions[0]]

    def _lines_of(self, text: str) -> Lines:
        """All its lines, among those of its earlier versions."""
        versions = self._versions_of(text)
        if text == versions[0]:
            return self[text]
        lines: Lines = {}
        for version in versions[: versions.index(text) + 1]:
            lines.update(self[version])
        return lines

    def _earlier_version(self, lines: Lines) -> str | None:
        """The newest version of the text that has most of these lines."""
        if not self._holders:
            self._holders = {line: text for text, stored in self.items() for line in stored}
        holders = filter(None, map(self._holders.get, lines))
        shared = Counter(self._versions_of(holder)[-1] for holder in holders)
        return next((text for text, count in shared.most_common(1) if 2 * count > len(lines)), None)

    def remember(self, text: str, lines: Lines) -> None:
        """`text` is the digest of a masked text, and `lines` are all its lines with labels."""
        earlier = text if text in self else self._earlier_version(lines)
        known = self._lines_of(earlier) if earlier else {}
        changed = (
            {line: spelt for line, spelt in lines.items() if known.get(line) != spelt} if known else lines
        )
        if earlier == text:
            # Other spellings gave the same masked text. Its next version keeps those that it had.
            versions = self._versions_of(text)
            for later in versions[versions.index(text) + 1 :][:1]:
                self[later] = {line: known[line] for line in changed if line in known} | self[later]
            changed = self.pop(text) | changed
        elif earlier:
            self._set_versions((*self._versions_of(earlier), text))
        self[text] = changed
        if self._holders:
            self._holders.update(dict.fromkeys(changed, text))

    def recall(self, text: str, wanted: Iterable[str]) -> Lines:
        """The spellings of at least the `wanted` lines that are known.

        For a text that is not known whole, the one most like it has the last word, in its newest version.
        """
        if text in self:
            return self._lines_of(text)
        wanted = set(wanted)
        shared: list[Lines] = []
        for newest in self:
            if (versions := self._versions_of(newest))[-1] == newest:
                stored = [self[version] for version in versions]
                shared.append({line: lines[line] for lines in stored for line in lines.keys() & wanted})
        return {line: spelt for lines in sorted(shared, key=len) for line, spelt in lines.items()}

    def absorb(self, other: "Texts") -> None:
        """Adds the texts of another mapping. One that both have stays as it is here."""
        for first in other:
            versions = other._versions_of(first)
            if first != versions[0]:
                continue
            added: list[str] = []
            skipped: Lines = {}
            for text in versions:
                if text in self:
                    skipped |= other[text]
                else:
                    self[text], skipped = skipped | other[text], {}
                    added.append(text)
            if len(added) > 1:
                self._set_versions(tuple(added))
        self._holders = {}
