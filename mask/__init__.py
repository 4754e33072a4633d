"""Text in, masked text and mapping out, and back. Opens no documents.

`masker.py` runs the stages and is the place to start reading.
"""
