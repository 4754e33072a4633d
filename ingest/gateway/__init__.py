"""Masks a request to a model, sends it on, and restores the reply."""
