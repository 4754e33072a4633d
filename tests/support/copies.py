"""Word and Excel files with things planted in them, and a look inside their masked copies."""

import html
import posixpath
import subprocess
import zipfile
from dataclasses import dataclass
from io import BytesIO
from urllib.parse import unquote

from lxml import etree

from pii_ingest import Mapping, Options
from pii_ingest.extract import extract
from pii_ingest.extract.readers import libreoffice
from pii_ingest.extract.rewrite.ooxml.editable import Editable
from pii_ingest.jobs.copies import masked_copy, restored_copy
from pii_ingest.jobs.masking import Masking
from pii_ingest.jobs.prepared import prepare

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_NO_RELATIONS = (
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"></Relationships>'
)
PREPARED = prepare(Options())


def saved(document):
    """The bytes of a python-docx or openpyxl document."""
    document.save(output := BytesIO())
    return output.getvalue()


def text_of(data):
    return extract(data, "", PREPARED.reading).text


class Parts(dict):
    """A package's parts as text, by name."""

    def __init__(self, data):
        with zipfile.ZipFile(BytesIO(data)) as archive:
            super().__init__({name: archive.read(name).decode("latin-1") for name in archive.namelist()})

    def read(self, part):
        return self[part].encode("latin-1").decode("utf-8", "replace")

    def write(self, part, text):
        self[part] = text.encode().decode("latin-1")

    def replace(self, part, old, new):
        assert old in self.read(part)
        self.write(part, self.read(part).replace(old, new, 1))

    def insert(self, part, before, new):
        self.replace(part, before, new + before)

    def relate(self, owner, kind, target, key="rId900", mode="Internal"):
        folder, name = posixpath.split(owner)
        relations = posixpath.join(folder, "_rels", f"{name}.rels")
        self.setdefault(relations, _NO_RELATIONS)
        relation = (
            f'<Relationship Id="{key}" Type="{RELATIONS}/{kind}" Target="{target}" TargetMode="{mode}"/>'
        )
        self.insert(relations, "</Relationships>", relation)

    def add(self, owner, kind, part, text, key="rId900", content_type="application/xml"):
        self.write(part, text)
        self.relate(owner, kind, f"/{part}", key)
        self.insert(
            "[Content_Types].xml", "</Types>", f'<Override PartName="/{part}" ContentType="{content_type}"/>'
        )

    def zipped(self):
        with zipfile.ZipFile(output := BytesIO(), "w") as archive:
            for name, content in self.items():
                archive.writestr(name, content.encode("latin-1"))
        return output.getvalue()


def everything_in(data):
    """Every part as it is written, and with its runs joined."""
    parts = Parts(data)
    pieces = [*parts, *(unquote(html.unescape(parts.read(name))) for name in parts)]
    for name in parts:
        if name.endswith(".xml"):
            pieces.append("".join(etree.fromstring(parts[name].encode("latin-1")).itertext()))
    return "\n".join(pieces)


def assert_whole(data):
    """Nothing points to a part or a relation that is not there, which Word and Excel call damage."""
    parts = {name.lower(): text for name, text in Parts(data).items()}
    for name, text in parts.items():
        root = etree.fromstring(text.encode("latin-1"))
        folder, file = posixpath.split(name)
        if name.endswith(".rels"):
            for relation in root:
                target = posixpath.join("/", posixpath.dirname(folder), relation.get("Target").lower())
                assert relation.get("TargetMode") == "External" or posixpath.normpath(target)[1:] in parts
        relations = parts.get(posixpath.join(folder, "_rels", f"{file}.rels"), "")
        for key in root.xpath("//@*[contains(namespace-uri(), 'relationships')]"):
            assert not key or f'"{key}"' in relations
        for part in root.xpath("//@PartName"):
            assert part[1:].lower() in parts


@dataclass
class Copy:
    data: bytes
    markdown: str
    mapping: Mapping

    def restored(self, edited=None):
        return restored_copy(Editable(edited or self.data, PREPARED.reading), self.mapping, True)[0]


def copy_of(data):
    text = text_of(data)
    masking = Masking(PREPARED)
    masked = masking.mask(text).masked
    copy = masked_copy(data, text, masked, masking)
    assert_whole(copy)
    return Copy(copy, masked.text, masking.mapping)


def converted(paths, format_, folder):
    """What LibreOffice makes of the files; one that it cannot open has no result."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [libreoffice.program(), profile, "--headless", "--convert-to", format_, "--outdir", folder]
    subprocess.run([*command, *paths], check=True, capture_output=True, timeout=300)
    return [folder / f"{path.stem}.{format_}" for path in paths]
