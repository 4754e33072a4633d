"""Companies' names."""
