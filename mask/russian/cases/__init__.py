"""Which grammatical case a sentence needs at the place of a name."""
