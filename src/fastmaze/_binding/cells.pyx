# Reading cells. The usual forms are read here; _validation/cells.py converts or refuses the rest.

from cpython.bytes cimport PyBytes_AS_STRING
from cpython.long cimport PyLong_AsLongAndOverflow, PyLong_CheckExact
from cpython.tuple cimport PyTuple_GET_ITEM, PyTuple_GET_SIZE
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from fastmaze._binding.arrays cimport (
    BOOL, INT32, INT64, check_signals_at, is_contiguous, ndarray, new_bytes, numpy_integer,
    read_layout, spread_strides,
)
from fastmaze._kernels.domain.grid cimport AXES, cell_count, coordinates, set_shape
from fastmaze._kernels.domain.walls cimport list_marked

from fastmaze._validation.cells import as_index, as_indices


cdef enum:
    UNUSUAL = -1  # in place of a cell


cdef class Space:
    """The cells of a grid of some shape."""

    cdef int take_shape(self, tuple shape) except -1:
        cdef Py_ssize_t sizes[AXES]
        for axis, size in enumerate(shape[:AXES]):
            sizes[axis] = size
        self.ndim = len(shape)
        if not set_shape(&self.grid, sizes, self.ndim):
            raise ValueError(f"no grid has the shape {shape}")
        return 0

    @property
    def shape(self):
        return self.as_tuple(self.grid.shape)

    cdef tuple as_tuple(self, const int32_t* values):
        if self.ndim == 2:
            return values[1], values[2]
        return values[0], values[1], values[2]

    cdef tuple position_of(self, cell_t cell):
        cdef Vector position = coordinates(&self.grid, cell)
        return self.as_tuple(position.on)

    cdef bint has_shape(self, const Layout* layout) noexcept:
        cdef int axis
        if layout.ndim != self.ndim:
            return False
        for axis in range(self.ndim):
            if layout.shape[axis] != self.grid.shape[AXES - self.ndim + axis]:
                return False
        return True


cdef cell_t read_cell(Space space, str name, cell) except -1:
    cdef int32_t index = read_usual_cell(space, cell)
    return index if index != UNUSUAL else as_index(name, cell, space.shape)


cdef bytes read_cells(Space space, str name, cells, bint if_masked=False):
    cdef bytes block = None
    cdef int32_t one = read_usual_cell(space, cells)
    if one != UNUSUAL:
        return (<char*>&one)[:4]
    if type(cells) is ndarray:
        block = read_cell_array(space, cells)
    elif type(cells) is list or type(cells) in (set, frozenset, dict) or (
            type(cells) is tuple and cells and type(cells[0]) is tuple):
        block = read_cell_tuple(space, tuple(cells))
    if block is None:
        block = as_indices(name, cells, space.shape, if_masked).tobytes()
    return block


cdef cell_t read_usual_cell(Space space, cell) except -2:
    """A tuple, list or array of integers inside the grid; or else UNUSUAL."""
    cdef Layout layout
    if type(cell) is ndarray:
        if not read_integer_layout(cell, &layout) or layout.ndim != 1:
            return UNUSUAL
        return read_array_cell(space, &layout, layout.data)
    if type(cell) is list and len(<list>cell) == space.ndim:
        cell = tuple(cell)
    return read_tuple_cell(space, cell)


cdef inline cell_t read_tuple_cell(Space space, cell) except -2:
    if type(cell) is not tuple or PyTuple_GET_SIZE(cell) != space.ndim:
        return UNUSUAL
    cdef Py_ssize_t size, value, index = 0
    cdef int axis
    for axis in range(space.ndim):
        size = space.grid.shape[AXES - space.ndim + axis]
        value = read_coordinate(<object>PyTuple_GET_ITEM(cell, axis))
        if not 0 <= value < size:
            return UNUSUAL
        index = index * size + value
    return <int32_t>index


cdef inline Py_ssize_t read_coordinate(item) except -2:
    """Negative for anything but an integer that could be one."""
    cdef int overflow
    if not (PyLong_CheckExact(item) or isinstance(item, numpy_integer)):
        return UNUSUAL
    return max(PyLong_AsLongAndOverflow(item, &overflow), UNUSUAL)  # -1 if it overflows


cdef int read_integer_layout(array, Layout* layout) except -1:
    dtype = array.dtype
    if dtype is not INT64 and dtype is not INT32:
        return False
    read_layout(array, layout)
    return 0 < layout.ndim <= 2


cdef cell_t read_array_cell(Space space, const Layout* layout, const char* item) noexcept:
    """From the array's last axis."""
    cdef int64_t size, value = 0, index = 0
    cdef int32_t narrow = 0
    cdef int axis
    if layout.shape[layout.ndim - 1] != space.ndim:
        return UNUSUAL
    for axis in range(space.ndim):
        if layout.itemsize == 8:
            memcpy(&value, item + axis * layout.strides[layout.ndim - 1], 8)
        else:
            memcpy(&narrow, item + axis * layout.strides[layout.ndim - 1], 4)
            value = narrow
        size = space.grid.shape[AXES - space.ndim + axis]
        if not 0 <= value < size:
            return UNUSUAL
        index = index * size + value
    return <int32_t>index


cdef bytes read_cell_tuple(Space space, tuple cells):
    cdef bytes block = new_bytes(4 * len(cells))
    cdef cell_t* indices = <cell_t*>PyBytes_AS_STRING(block)
    cdef Py_ssize_t i
    for i in range(len(cells)):
        indices[i] = read_tuple_cell(space, <object>PyTuple_GET_ITEM(cells, i))
        if indices[i] == UNUSUAL:
            indices[i] = read_usual_cell(space, cells[i])
        if indices[i] == UNUSUAL:
            return None
        check_signals_at(i)
    return block


cdef bytes read_cell_array(Space space, array):
    cdef Layout layout
    if array.dtype is BOOL:
        read_layout(array, &layout)
        if space.has_shape(&layout) and is_contiguous(&layout):
            return read_mask(<const uint8_t*>layout.data, cell_count(&space.grid))
    if not read_integer_layout(array, &layout) or layout.ndim != 2 or layout.shape[1] != space.ndim:
        return None
    cdef bytes block = new_bytes(4 * layout.shape[0])
    cdef cell_t* indices = <cell_t*>PyBytes_AS_STRING(block)
    cdef Py_ssize_t i
    for i in range(layout.shape[0]):
        indices[i] = read_array_cell(space, &layout, layout.data + i * layout.strides[0])
        if indices[i] == UNUSUAL:
            return None
        check_signals_at(i)
    return block


cdef bytes read_mask(const uint8_t* mask, size_t size):
    cdef size_t cell, count = 0
    for cell in range(size):
        count += mask[cell] != 0
    cdef bytes block = new_bytes(4 * (count + 8))
    return block[:4 * list_marked(mask, size, count, <cell_t*>PyBytes_AS_STRING(block))]


cdef Vector vector_of(tuple position) except *:
    cdef Vector vector
    if len(position) < AXES:
        position = (0, *position)
    vector.on = position
    return vector


cdef int view_mask(Space space, cells, Mask* mask) except -1:
    cdef Layout layout
    if type(cells) is not ndarray or cells.dtype is not BOOL:
        return False
    read_layout(cells, &layout)
    if not space.has_shape(&layout):
        return False
    mask.data = layout.data
    spread_strides(&layout, mask.strides)
    return True
