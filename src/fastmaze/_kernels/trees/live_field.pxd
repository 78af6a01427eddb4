# A flow that is kept over the whole grid and changed in place; see search/repair.pxd. If a search
# covers only a window, a box around the reached cells spares each later one the size of the map.

from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t

from fastmaze._kernels.domain.answer cimport Tree, distance_at
from fastmaze._kernels.domain.grid cimport (
    AXES, COL, LAYER, ROW, Cells, Grid, Vector, cell_at, cell_count, cell_t, coordinates, shifted,
)
from fastmaze._kernels.domain.query cimport initial_at
from fastmaze._kernels.ends cimport Step
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, Context, Status, should_stop


cdef struct Goals:  # distinct, and in rising order
    Cells cells
    const double* initial  # NULL if all are 0

cdef struct Box:
    Vector first, last

cdef struct Field:  # a flow over the whole grid
    Tree tree         # under the default rules it has no next steps
    Goals goals
    double limit
    bint is_even      # many routes tie, so a cell whose next step is lost often has another
    Box* box          # holds every reached cell; NULL for the whole grid
    size_t patience   # the most work for a repair: 1 for each cell that it loses or gains


cdef inline void write(const Tree* tree, cell_t cell, Step step, bint is_unit) noexcept nogil:
    if is_unit:
        tree.depths[cell] = <int32_t>step.distance if step.distance < INFINITY else -1
    else:
        tree.distances[cell] = step.distance
    if tree.parent != NULL:
        tree.parent[cell] = step.cell


cdef inline double initial_of(Goals goals, cell_t cell) noexcept nogil:
    """Infinite for a cell that is not a goal."""
    cdef size_t middle, first = 0, end = goals.cells.count
    while first < end:
        middle = (first + end) // 2
        if goals.cells.at[middle] == cell:
            return initial_at(goals.initial, middle)
        if goals.cells.at[middle] < cell:
            first = middle + 1
        else:
            end = middle
    return INFINITY


cdef inline Box empty_box() noexcept nogil:
    cdef Box box
    cdef int axis
    for axis in range(AXES):
        box.first.on[axis], box.last.on[axis] = INT32_MAX, -1
    return box


cdef inline void widen_box(Box* box, Vector position) noexcept nogil:
    cdef int axis
    for axis in range(AXES):
        box.first.on[axis] = min(box.first.on[axis], position.on[axis])
        box.last.on[axis] = max(box.last.on[axis], position.on[axis])


cdef inline Status clear_box(
    Tree tree, const Grid* grid, Box* box, Context* context
) noexcept nogil:
    cdef Vector start = box.first
    cdef cell_t first, cell, cols = box.last.on[COL] + 1 - box.first.on[COL]
    cdef int32_t layer, row
    for layer in range(box.first.on[LAYER], box.last.on[LAYER] + 1):
        for row in range(box.first.on[ROW], box.last.on[ROW] + 1):
            start.on[LAYER], start.on[ROW] = layer, row
            first = cell_at(grid, start)
            for cell in range(first, first + cols):
                write(&tree, cell, Step(-1, INFINITY), tree.depths != NULL)
            if should_stop(context, cols):
                return INTERRUPTED
    box[0] = empty_box()
    return DONE


cdef inline Status paste_window(
    Tree tree, const Grid* grid, Box* box, Tree part, Grid window, Vector origin, Context* context
) noexcept nogil:
    """Copies the cells that `part` has reached."""
    cdef cell_t row, col, first, cols = window.shape[COL]
    cdef Vector position
    cdef Step step
    for row in range(<cell_t>cell_count(&window) // cols):
        first = row * cols
        position = shifted(coordinates(&window, first), origin, 1)
        for col in range(cols):
            step.distance = distance_at(&part, first + col)
            if step.distance == INFINITY:
                continue
            position.on[COL], step.cell = origin.on[COL] + col, -1
            if part.parent != NULL:
                step.cell = cell_at(
                    grid, shifted(coordinates(&window, part.parent[first + col]), origin, 1))
            write(&tree, cell_at(grid, position), step, tree.depths != NULL)
            widen_box(box, position)
        if should_stop(context, cols):
            return INTERRUPTED
    return DONE
