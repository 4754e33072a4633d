"""The grammar of people's names, shared by finding, linking and restoring."""
