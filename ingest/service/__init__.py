"""The HTTP service, and what `ask` shares with its gateway. Nothing is stored, and no body is logged."""
