"""Labels back into values."""
