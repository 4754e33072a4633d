"""The routes under /page/, which only the page calls. The page holds the matter, and sends it each time."""
