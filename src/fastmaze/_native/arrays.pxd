# Reading the checked form of a call (_validation/forms.py) into the kernels' structs. These
# borrow their memory: the caller keeps the objects alive.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from fastmaze._kernels.query cimport Query, Terrain
from fastmaze._kernels.rules cimport Costs, Rules
from fastmaze._kernels.types cimport Cells, Grid, Point


cdef inline void* address(array) except? NULL:
    """Where a contiguous NumPy array's data is; NULL for None."""
    cdef Py_buffer view
    if array is None:
        return NULL
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* data = view.buf
    PyBuffer_Release(&view)
    return data


cdef inline Cells read_cells(array) except *:
    return Cells(<const int32_t*>address(array), 0 if array is None else len(array))


cdef inline int read_rules(checked, Rules* rules) except -1:
    offsets = checked.offsets
    rules.kind = checked.kind
    rules.offsets = <const Point*>address(offsets)
    rules.offset_count = 0 if offsets is None else len(offsets)
    rules.diagonal = checked.diagonal
    rules.open_sides = checked.open_sides
    rules.wrap_rows, rules.wrap_cols = checked.wrap
    return 0


cdef inline int read_costs(array, double least, Costs* costs) except -1:
    costs[0] = Costs(NULL, NULL, least)
    if array is not None and array.itemsize == 1:
        costs.bytes = <const uint8_t*>address(array)
    else:
        costs.doubles = <const double*>address(array)
    return 0


cdef inline int read_terrain(checked, Terrain* terrain) except -1:
    rows, cols = checked.shape
    terrain.grid = Grid(<const uint8_t*>address(checked.walls), rows, cols)
    read_rules(checked.rules, &terrain.rules)
    read_costs(checked.cost, checked.least_cost, &terrain.costs)
    terrain.regions = <const int32_t*>address(checked.regions)
    return 0


cdef inline int read_query(checked, Query* query) except -1:
    memset(query, 0, sizeof(Query))
    read_terrain(checked.terrain, &query.terrain)
    query.blocked = read_cells(checked.blocked)
    query.open_ends = checked.open_ends
    query.max_distance = checked.max_distance
    query.method = checked.method
    query.partial = checked.partial
    return 0
