"""Copies of DOCX and XLSX files. `editable.py` is the way in."""
