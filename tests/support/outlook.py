"""Writes Outlook messages, which no library with a permissive licence does."""

import struct

_END, _NONE, _FAT_SECTOR = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD
_STORAGE, _STREAM, _ROOT = 1, 2, 5


class _Sectors:
    def __init__(self, size):
        self.size, self.data, self.table = size, b"", []

    def add(self, content):
        first, count = len(self.table), -(-len(content) // self.size)
        if not count:
            return _END
        self.table += [*range(first + 1, first + count), _END]
        self.data += content.ljust(count * self.size, b"\0")
        return first


def _numbers(values, size):
    return struct.pack(f"<{len(values)}I", *values).ljust(size, b"\xff")


def _entry(name, kind, right, child, start, size):
    encoded = name.encode("utf-16-le") + b"\0\0"
    return struct.pack("<64sHBBIII36xIQ", encoded, len(encoded), kind, 1, _NONE, right, child, start, size)


def compound_file(tree):
    """`tree` holds bytes for each stream, and a dict for each storage."""
    large, small, entries = _Sectors(512), _Sectors(64), [b""]

    def add(storage):
        following = _NONE
        for name, content in storage.items():
            if isinstance(content, dict):
                entry = _entry(name, _STORAGE, following, add(content), 0, 0)
            else:
                start = (small if len(content) < 4096 else large).add(content)
                entry = _entry(name, _STREAM, following, _NONE, start, len(content))
            following = len(entries)
            entries.append(entry)
        return following

    child = add(tree)
    entries[0] = _entry("Root Entry", _ROOT, _NONE, child, large.add(small.data), len(small.data))
    small_count = -(-len(small.table) // 128)
    small_table = large.add(_numbers(small.table, small_count * 512))
    directory = large.add(b"".join(entries))
    first, count = len(large.table), len(large.table) // 127 + 1
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x8I", 0x3E, 3, 0xFFFE, 9, 6, count, directory, 0, 4096, small_table, small_count, _END, 0
    )
    table = _numbers(large.table + [_FAT_SECTOR] * count, count * 512)
    return header + _numbers(range(first, first + count), 436) + large.data + table


def storage(properties, header=8, encoding=None, **parts):
    """`properties` are by their numbers. With an `encoding`, strings are 8-bit."""
    streams, numbers = {}, bytes(header)
    for key, value in properties.items():
        if isinstance(value, int):
            numbers += struct.pack("<HHIQ", 0x40 if value > 2**32 else 3, key, 6, value)
        elif isinstance(value, str):
            kind = "001E" if encoding else "001F"
            streams[f"__substg1.0_{key:04X}{kind}"] = value.encode(encoding or "utf-16-le")
        else:
            streams[f"__substg1.0_{key:04X}{'000D' if isinstance(value, dict) else '0102'}"] = value
    for kind, listed in parts.items():
        streams |= {f"__{kind}_version1.0_#{number:08X}": part for number, part in enumerate(listed)}
    return streams | {"__properties_version1.0": numbers}


def message(properties, **options):
    return compound_file(storage(properties, 32, **options))
