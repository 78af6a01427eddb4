# Many routes on one Maze, with the GIL taken only between rounds.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastmaze._kernels.general.board cimport copy_edited_walls
from fastmaze._kernels.model cimport query as model
from fastmaze._kernels.model.grid cimport Cells, Route, cell_count
from fastmaze._kernels.model.walls cimport contiguous_walls
from fastmaze._kernels.route cimport find_route
from fastmaze._kernels.support.interrupt cimport copy_bytes, should_stop
from fastmaze._kernels.support.scratch cimport BATCH_ROUTES, Scratch, extend
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Status

from fastmaze._validation import ends as end_checks


cdef enum:
    ROUND_ROUTES = 256  # a batch takes the GIL after this many routes, or this many of their cells
    ROUND_CELLS = 1 << 15
    COPIES_PER_EDIT = 32  # cells are copied in the time that a route takes to block one

cdef struct Round:  # some routes of a batch, with their cells one after another in BATCH_ROUTES
    size_t count
    size_t lengths[ROUND_ROUTES]


@cython.final
cdef class Batch:
    """Checked pairs of ends under one set of options. Threads may run different stretches."""

    cdef Query query
    cdef bytes walls
    cdef readonly object distances  # inf for no route
    cdef readonly bint unit_steps

    def __cinit__(self, Terrain terrain, starts, goals, bint wants_paths, method, partial,
                  dict options, /):
        cdef Query query = read_query(
            terrain, model.PATH if wants_paths else model.DISTANCE, options, ROUTE_OPTIONS)
        read_method(query, method, partial)
        query.sources, query.goals = end_checks.pair_up(
            starts, read_ends(query, "starts", starts),
            goals, read_ends(query, "goals", goals, query.data.partial))
        cdef size_t count = cells_in(query.sources).count
        self.query, self.distances = query, empty(count, FLOAT64)
        self.unit_steps = model.has_unit_steps(&query.data)
        if <double>count * query.data.blocked.count * COPIES_PER_EDIT > cell_count(&terrain.grid):
            self.block_once()

    cdef int block_once(self) except -1:
        cdef model.Query* query = &self.query.data
        cdef Status status
        self.walls = new_block(cell_count(&query.terrain.grid))
        cdef uint8_t* walls = <uint8_t*>PyBytes_AS_STRING(self.walls)
        cdef Workspace workspace = borrow_workspace()
        try:
            with nogil:
                status = copy_edited_walls(query, walls, &workspace.scratch)
            workspace.check(status)
        finally:
            workspace.release()
        query.terrain.walls = contiguous_walls(walls, &query.terrain.grid)
        query.terrain.lines, query.blocked.count = NULL, 0
        return 0

    def run(self, size_t done, size_t end, on_pause, /):
        """Fill in those `distances`, and return the paths if they are wanted."""
        cdef model.Query query = self.query.data
        cdef const int32_t* starts = cells_in(self.query.sources).at
        cdef const int32_t* goals = cells_in(self.query.goals).at
        cdef double* distances = <double*>address(self.distances)
        cdef size_t place
        cdef Cells cells
        cdef Round found
        cdef Status status
        cdef list paths = []
        end = min(end, cells_in(self.query.sources).count)
        cdef Workspace workspace = borrow_workspace()
        try:
            workspace.on_pause = on_pause
            while done < end:
                with nogil:
                    status = run_round(&query, starts + done, goals + done, distances + done,
                                       end - done, &found, &workspace.scratch)
                workspace.check(status)
                done += found.count
                cells.at = <const int32_t*>workspace.scratch.blocks[<int>BATCH_ROUTES]
                for place in range(found.count if query.job == model.PATH else 0):
                    cells.count = found.lengths[place]
                    if cells.count:
                        paths.append(list_of_cells(cells, whole_frame(self.query.terrain)))
                        cells.at += cells.count
                    else:
                        paths.append(None)
            return paths
        finally:
            workspace.release()


cdef Status run_round(
    model.Query* query, const int32_t* starts, const int32_t* goals, double* distances,
    size_t remaining, Round* found, Scratch* scratch,
) noexcept nogil:
    cdef Route one
    cdef Status status
    cdef int32_t* cells
    cdef size_t place, held = 0
    found.count = 0
    for place in range(min(remaining, <size_t>ROUND_ROUTES)):
        query.sources = Cells(starts + place, 1)
        query.goals = Cells(goals + place, 1)
        status = find_route(query, scratch, &one)
        if status != DONE and status != NO_ROUTE:
            return status
        distances[place] = one.distance if status == DONE else INFINITY
        found.lengths[place] = one.length if status == DONE and query.job == model.PATH else 0
        found.count = place + 1
        if found.lengths[place]:
            cells = <int32_t*>extend(scratch, BATCH_ROUTES, 4 * (<uint64_t>held + one.length))
            if cells == NULL:
                return NO_MEMORY
            if copy_bytes(cells + held, one.cells, 4 * one.length, scratch) != DONE:
                return INTERRUPTED
            held += one.length
        if should_stop(scratch, 256):
            return INTERRUPTED
        if held >= ROUND_CELLS:
            break
    return DONE
