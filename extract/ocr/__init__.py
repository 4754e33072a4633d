"""Tesseract, and preparing a scan for it."""
