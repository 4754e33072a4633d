"""What a word may be: morphology, word lists, endings, legal forms, roles and declension."""
