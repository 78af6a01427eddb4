from fastmaze._binding.terrain import Prepared
from fastmaze._types import Options

def prepare(grid: object, rules: Options, /) -> Prepared: ...
