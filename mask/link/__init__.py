"""Mentions become entities, and an entity's other forms are found."""
