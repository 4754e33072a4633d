"""Addresses and places of birth."""
