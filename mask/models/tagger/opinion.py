"""What the network makes of each unit of a passage."""

from ...records import Finding
from ...settings import Settings
from .network import network
from .units import Units

RULE = "tagger"
NAMES = ("PERSON", "ORG", "ADDRESS")


class Opinion:
    def __init__(self, units: Units, found: list[Finding], settings: Settings) -> None:
        self.units, self.wanted = units, settings.types
        channels = [*units.of_text(settings.bare_organisations), units.of_findings(found)]
        self._chances, self.opens_value = network().judge(channels, units.roots())
        self.chance_of_value: list[float] = (1 - self._chances[:, 0]).tolist()
        self._likeliest: list[int] = (1 + self._chances[:, 1:].argmax(1)).tolist()

    def units_above(self, chance: float) -> list[int]:
        units: list[int] = (self._chances[:, 0] < 1 - chance).nonzero()[0].tolist()
        return units

    def type_of(self, unit: int) -> str:
        """If it is in a value at all."""
        return network().types[self._likeliest[unit]]

    def chance_of_its_type(self, unit: int) -> float:
        return float(self._chances[unit, self._likeliest[unit]])
