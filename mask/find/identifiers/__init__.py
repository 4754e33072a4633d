"""Numbers and codes, mostly as tables of `Rule` (`rule.py`)."""
