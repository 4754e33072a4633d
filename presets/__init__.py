"""Named settings as TOML files, and the `auto` choice between them."""

from pii_ingest.presets.auto import AUTO, choose
from pii_ingest.presets.loader import BUILT_IN, Preset, PresetError, load

__all__ = ["AUTO", "BUILT_IN", "Preset", "PresetError", "choose", "load"]
