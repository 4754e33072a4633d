#!/usr/bin/env python3
"""Reproduce the table in docs/redacted-pdf.md. It needs `pii-ingest` on PATH, Linux and Tesseract."""

import shutil
import tempfile
from pathlib import Path

import pypdfium2
import workloads
from installation import cost_on_folder


def scanned(folder: Path, pages: int) -> None:
    source = pypdfium2.PdfDocument(workloads.HERE / "acts/act-cells.pdf")
    first, *rest = (source[number].render(300 / 72, grayscale=True).to_pil() for number in range(pages))
    first.save(folder / "long.pdf", save_all=True, append_images=rest, resolution=300)


def main() -> None:
    print("| File | Seconds a page, without and with a copy | Peak MB, without and with | KB a page |")
    print("|---|---|---|---|")
    for kind, fill, pages in (
        ("typed", workloads.long_pdf, 20),
        ("typed", workloads.long_pdf, 200),
        ("scanned", scanned, 3),
    ):
        with tempfile.TemporaryDirectory() as source, tempfile.TemporaryDirectory() as out:
            fill(Path(source), pages)
            plain, copied = (
                cost_on_folder(
                    ["pii-ingest", "run", "--quiet", "--jobs", "1", *options, "--out", out],
                    lambda folder: shutil.copy(Path(source, "long.pdf"), folder),
                )
                for options in ([], ["--keep-format"])
            )
            [copy] = Path(out).rglob("*.masked.pdf")
            seconds = f"{plain.cpu / pages:.2f}, {copied.cpu / pages:.2f}"
            memory, size = f"{plain.megabytes:.0f}, {copied.megabytes:.0f}", copy.stat().st_size / pages
            print(f"| {pages} {kind} pages | {seconds} | {memory} | {size / 1000:.0f} |", flush=True)


if __name__ == "__main__":
    main()
