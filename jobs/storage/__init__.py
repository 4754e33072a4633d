"""Files on disk: safe writing, locks, names and mappings."""
