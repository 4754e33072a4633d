"""Redacted PDFs and pictures. A copy is painted anew, and holds only what was read and may be kept."""
