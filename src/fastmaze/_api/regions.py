"""Connected regions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from fastmaze._binding import regions
from fastmaze._options import lists_options
from fastmaze._results.components import Components
from fastmaze._types import RuleAndBlockedOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


@lists_options
def components(grid: ArrayLike, **options: Unpack[RuleAndBlockedOptions]) -> Components:
    """Label the connected regions: the groups of cells that have routes to each other.

    It takes `blocked` and the rules of `solve`, and returns `Components`. A one-way move, exit or
    link is an error. Diagonal moves join more cells only with ``corners="ignore"``.

    Examples
    --------
    >>> labels, sizes = components([[0, 1, 0, 0]])
    >>> labels.tolist(), sizes.tolist()
    ([[1, 0, 2, 2]], [1, 1, 2])
    """
    return Components(*regions.components(grid, options))
