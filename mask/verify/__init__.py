"""Checks of a masked text: the leak gate, doubts, a user's list and the auditor."""
