from fastmaze._binding.terrain import Terrain
from fastmaze._types import Options

def prepare(grid: object, rules: Options, /) -> Terrain: ...
