"""Settings for a process that is ours alone: a command or a worker, and never a Python caller's."""

import gc
import os

from pii_ingest.extract import system


def tune_process() -> None:
    # The matrices are small, and more threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Masking makes many small records and hardly any cycles.
    gc.set_threshold(500_000, 20, 100)
    system.allow_long_paths()
