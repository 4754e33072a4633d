"""A user's own patterns, columns and lists."""
