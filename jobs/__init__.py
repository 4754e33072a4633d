"""One file from input to outputs (`one_file.py`), and a folder of them, safely (`folder/run.py`)."""
