"""A run over folders. `run.py` is the place to start reading."""
