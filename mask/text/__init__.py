"""A text made ready for searching: its shadow and offsets, tokens, tables and passages."""
