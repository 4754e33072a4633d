"""Rewrite every sample and expected.toml: python scripts/samples/make.py

Needs reportlab, python-docx, openpyxl, LibreOffice and the Liberation fonts.
All people, firms and banks are invented.
"""

import json
from pathlib import Path

import act
import contract
import invoice
import meeting
import payroll
import resume_docx
import resume_pdf

SOURCE = Path(__file__).resolve().parent
SAMPLES = {
    "resume.pdf": resume_pdf,
    "resume.docx": resume_docx,
    "invoice.xlsx": invoice,
    "payroll.xlsx": payroll,
    "contract.docx": contract,
    "act.pdf": act,
    "meeting.md": meeting,
}
PREAMBLE = """\
# Written by make.py; the lists are model-labelled.
# hide: strings of the document that masking must remove. keep: strings that must survive it.
# Numbers and dates in spreadsheet cells are given by value, not as their format shows them.
"""


def toml_list(key, strings):
    items = "".join(f"    {json.dumps(s, ensure_ascii=False)},\n" for s in dict.fromkeys(strings))
    return f"{key} = [\n{items}]\n"


def main():
    text = PREAMBLE
    for name, module in SAMPLES.items():
        preset, hide, keep = module.make(SOURCE.parents[1] / "samples" / name)
        text += f'\n["{name}"]\npreset = "{preset}"\n' + toml_list("hide", hide) + toml_list("keep", keep)
        print(name)
    (SOURCE / "expected.toml").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
