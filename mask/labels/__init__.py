"""Labels and fakes, and the mapping that remembers them."""
