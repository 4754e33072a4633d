"""Numbers and codes, mostly as tables of `Rule`. Read `rule.py` first; docs/extending.md adds a type.

`mask/find/__init__.py` lists the modules whose `RULES` are run.
"""
