"""Named settings as TOML files, and the `auto` choice between them."""

from .auto import AUTO, choose
from .loader import BUILT_IN, Preset, PresetError, load

__all__ = ["AUTO", "BUILT_IN", "Preset", "PresetError", "choose", "load"]
