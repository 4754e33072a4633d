"""One module a command. Each has a `PURPOSE`, an `EXAMPLE`, `add_options`, and `execute` for its exit code.

Heavy modules are imported where they are needed, so that `--help` is instant.
"""

from . import ask, check, extract, keygen, mask, presets, purge, run, serve, unmask

COMMANDS = {
    "run": run,
    "mask": mask,
    "unmask": unmask,
    "extract": extract,
    "presets": presets,
    "check": check,
    "purge": purge,
    "keygen": keygen,
    "ask": ask,
    "serve": serve,
}
