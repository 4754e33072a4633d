"""DOCX and XLSX. One walk over a package's XML serves both reading it and rewriting it."""
