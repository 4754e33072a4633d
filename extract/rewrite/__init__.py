"""Copies in the source's own format, made from offsets and replacement strings."""
