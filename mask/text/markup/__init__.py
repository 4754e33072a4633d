"""XML and JSON, shown to the recognizers as small tables in which each value stands under its name.

    <Адрес Улица="Лесная" Кварт="4"/>   reads as   | улица | квартира |
                                                   | Лесная | 4 |

The syntax is not in those tables, so no finding can cover it, and the masked text stays valid.
"""

from .labels import spelt_for_their_places
from .view import TableView

__all__ = ["TableView", "spelt_for_their_places"]
