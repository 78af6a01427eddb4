# Batches: checked ends under one set of options. A batch is a list of searches, and threads may run
# different stretches of it.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastmaze._binding.arrays cimport FLOAT64, INT32, address, cells_in, empty, new_bytes, tree_in
from fastmaze._binding.paths cimport list_of_cells, whole_frame
from fastmaze._binding.query cimport (
    ROUTE_OPTIONS, Query, check_opened_ends, read_ends, read_method, read_query,
)
from fastmaze._binding.terrain cimport put_costs_in_order
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.batches.grouping cimport Groups, group_pairs
from fastmaze._kernels.batches.rows cimport Row, is_symmetric, measure_pairs, measure_row
from fastmaze._kernels.containers.arena cimport Block, allocate, grow, mark, new_block, release
from fastmaze._kernels.dispatch cimport kernel_before_windows
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.answer cimport Answer, Route, Tree
from fastmaze._kernels.domain.board cimport copy_edited_walls
from fastmaze._kernels.domain.grid cimport LAYER, Cells, cell_count, cell_t
from fastmaze._kernels.domain.stack cimport is_stack, layer_of, layer_size
from fastmaze._kernels.domain.walls cimport contiguous_walls, has_byte_rows
from fastmaze._kernels.driver cimport describe_query, run_query
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Context, Status, copy_bytes, should_stop,
)
from fastmaze._kernels.support.prefetch cimport prefetch

from fastmaze._validation import ends as end_checks
from fastmaze._validation.cells import refuse_set
from fastmaze._validation.memory import empty_matrix


cdef enum:
    PREFETCHED_CELLS = 1024  # of a layer; a search may read only a part of a larger one
    ROUND_ROUTES = 256  # a batch takes the GIL after this many routes, or this many of their cells
    ROUND_CELLS = 1 << 15
    COPIES_PER_EDIT = 32  # cells are copied in the time that a route takes to block one
    MIRRORED_ROWS = 16  # at a time, so that they fill a cache line of each column

cdef struct Round:  # some routes of a batch, with their cells one after another
    size_t count
    Block* cells
    size_t lengths[ROUND_ROUTES]

cdef struct Output:  # one of the two is NULL
    int32_t* steps
    double* lengths


cdef class Batch:
    cdef Query query
    cdef Cells starts, goals
    cdef bytes walls
    cdef readonly size_t searches

    cdef int take_ends(self, bytes starts, bytes goals) except -1:
        self.query.sources, self.query.goals = starts, goals
        self.starts, self.goals = cells_in(starts), cells_in(goals)
        check_opened_ends(self.query, self.starts, self.goals)
        cdef double edits = <double>self.query.data.blocked.count * (
            max(self.starts.count, self.goals.count))
        put_costs_in_order(self.query.terrain)
        self.query.data.terrain.costs = self.query.terrain.data.costs
        if self.query.data.terrain.walls.blocked.data != NULL or (
                edits * COPIES_PER_EDIT > cell_count(&self.query.terrain.grid)):
            self.block_once()
        describe_query(&self.query.data)
        return 0

    cdef int read_pairs(self, starts, goals) except -1:
        firsts, lasts = end_checks.pair_up(
            starts, read_ends(self.query, "starts", starts),
            goals, read_ends(self.query, "goals", goals, self.query.data.partial))
        return self.take_ends(firsts, lasts)

    cdef int block_once(self) except -1:
        cdef domain.Query* query = &self.query.data
        cdef Status status
        self.walls = new_bytes(cell_count(&query.terrain.grid))
        cdef uint8_t* walls = <uint8_t*>PyBytes_AS_STRING(self.walls)
        cdef Workspace workspace = borrow_workspace()
        with nogil:
            status = copy_edited_walls(query, walls, &workspace.context)
        workspace.finish(status)
        query.terrain.walls = contiguous_walls(walls, &query.terrain.grid)
        query.prepared, query.blocked.count = domain.with_more_walls(query.prepared), 0
        return 0


@cython.final
cdef class Paths(Batch):
    """A search for each pair."""

    def __cinit__(self, grid, starts, goals, method, partial, dict options, /):
        self.query = read_query(grid, domain.PATH, options, ROUTE_OPTIONS)
        read_method(self.query, method, partial)
        self.read_pairs(starts, goals)
        self.searches = self.starts.count

    def run(self, size_t done, size_t end, on_pause, /):
        cdef domain.Query query = self.query.data
        cdef size_t i
        cdef Cells cells
        cdef Round found
        cdef Status status
        cdef list paths = []
        cdef Workspace workspace = borrow_workspace()
        try:
            workspace.on_pause, found.cells = on_pause, new_block(&workspace.context.arena, 0)
            while done < end:
                with nogil:
                    status = run_round(&query, self.starts.at + done, self.goals.at + done,
                                       end - done, &found, &workspace.context)
                workspace.check(status)
                done += found.count
                cells.at = <const cell_t*>found.cells.data
                for i in range(found.count):
                    cells.count = found.lengths[i]
                    if cells.count:
                        paths.append(list_of_cells(cells, whole_frame(self.query.terrain)))
                        cells.at += cells.count
                    else:
                        paths.append(None)
            return paths
        finally:
            workspace.release()


cdef Status run_round(
    domain.Query* query, const cell_t* starts, const cell_t* goals, size_t remaining,
    Round* found, Context* context,
) noexcept nogil:
    cdef Answer answer
    cdef const Route* one = &answer.route
    cdef Status status
    cdef cell_t* cells
    cdef size_t i, held = 0, before = mark(&context.arena)
    found.count = 0
    for i in range(min(remaining, <size_t>ROUND_ROUTES)):
        query.sources = Cells(starts + i, 1)
        query.goals = Cells(goals + i, 1)
        status = run_query(query, &answer, context)
        if status != DONE and status != NO_ROUTE:
            return status
        found.lengths[i] = one.length if status == DONE else 0
        found.count = i + 1
        if found.lengths[i]:
            cells = <cell_t*>grow(found.cells, 4 * (<uint64_t>held + one.length))
            if cells == NULL:
                return NO_MEMORY
            if copy_bytes(cells + held, one.cells, 4 * one.length, context) != DONE:
                return INTERRUPTED
            held += one.length
        release(&context.arena, before)
        if should_stop(context, 256):
            return INTERRUPTED
        if held >= ROUND_CELLS:
            break
    return DONE


@cython.final
cdef class Pairs(Batch):
    """The distance of each pair, with a search for each end that some of them share."""

    cdef bint looks_up
    cdef Groups groups
    cdef bytes rows, others, pairs  # the memory of `groups`
    cdef readonly object distances

    def __cinit__(self, grid, starts, goals, dict options, /):
        self.query = read_query(grid, domain.DISTANCE, options, ROUTE_OPTIONS)
        self.read_pairs(starts, goals)
        cdef size_t count = self.starts.count
        self.distances = empty(count, distance_type(self.query))
        cdef domain.Query pairs = self.query.data
        pairs.job, pairs.sources, pairs.goals = domain.PAIRS, self.starts, self.goals
        describe_query(&pairs)
        self.searches, self.looks_up = count, kernel_before_windows(&pairs) != NULL
        if self.looks_up:  # which is quicker than even to sort the pairs into rows
            # All the ends are open. Without this, a share of the pairs might be described as having
            # ends to open, which the index does not serve.
            self.query.data.open_ends = False
            return
        self.rows, self.others = new_bytes(count * sizeof(Row)), new_bytes(count * sizeof(cell_t))
        self.pairs = new_bytes(count * sizeof(size_t))
        self.groups = Groups(
            rows=<Row*>address(self.rows), row_count=0, others=<cell_t*>address(self.others),
            pairs=<size_t*>address(self.pairs))
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        with nogil:
            status = group_pairs(self.starts, self.goals, cell_count(&self.query.terrain.grid),
                                 &self.groups, &workspace.context)
        workspace.finish(status)
        self.searches = self.groups.row_count

    def run(self, size_t first, size_t end, on_pause, /):
        cdef Output output = output_in(self.distances)
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        workspace.on_pause = on_pause
        with nogil:
            if self.looks_up:
                status = self.look_up(first, end, output, &workspace.context)
            else:
                status = self.fill_rows(first, end, output, &workspace.context)
        workspace.finish(status)
        return []

    cdef Status fill_rows(
        self, size_t first, size_t end, Output output, Context* context
    ) noexcept nogil:
        cdef const size_t* pairs
        cdef size_t i
        cdef Row row
        cdef Status status
        for i in range(first, end):
            row = self.groups.rows[i]
            if i + 1 < end:
                prefetch_layer(&self.query.data.terrain, self.groups.rows[i + 1].end)
            pairs = self.groups.pairs + (row.others.at - self.groups.others)
            status = fill_row(&self.query.data, row, output, pairs, 0, 0, context)
            if status != DONE:
                return status
        return DONE

    cdef Status look_up(
        self, size_t first, size_t end, Output output, Context* context
    ) noexcept nogil:
        cdef double* found = <double*>allocate(&context.arena, 8 * <uint64_t>(end - first))
        cdef size_t i
        cdef Status status = NO_MEMORY if found == NULL else measure_pairs(
            &self.query.data, Cells(self.starts.at + first, end - first),
            Cells(self.goals.at + first, end - first), found, context)
        if status == DONE:
            for i in range(end - first):
                write_distance(output, first + i, found[i])
        return status


@cython.final
cdef class Matrix(Batch):
    """The distance from every start to every goal, with a search for each cell of the smaller
    side. If the matrix is symmetric, the searches fill its upper triangle."""

    cdef bint is_symmetric
    cdef readonly object distances

    def __cinit__(self, grid, starts, goals, dict options, /):
        self.query = read_query(grid, domain.DISTANCE, options, ROUTE_OPTIONS)
        refuse_set("starts", starts)
        refuse_set("goals", goals)
        cdef bytes firsts = read_ends(self.query, "starts", starts)
        cdef bytes lasts = firsts if goals is None else read_ends(self.query, "goals", goals)
        self.take_ends(firsts, lasts)
        self.distances = empty_matrix(
            self.starts.count, self.goals.count, distance_type(self.query))
        self.is_symmetric = is_symmetric(&self.query.data) and firsts == lasts
        self.searches = min(self.starts.count, self.goals.count)

    def run(self, size_t first, size_t end, on_pause, /):
        cdef Output output = output_in(self.distances)
        cdef size_t i
        cdef Status status = DONE
        cdef Workspace workspace = borrow_workspace()
        workspace.on_pause = on_pause
        with nogil:
            for i in range(first, end):
                status = self.fill(i, output, &workspace.context)
                if status != DONE:
                    break
                if self.is_symmetric and (i + 1 - first == MIRRORED_ROWS or i + 1 == end):
                    mirror(output, self.searches, first, i + 1)
                    first = i + 1
        workspace.finish(status)
        return []

    cdef Status fill(self, size_t i, Output output, Context* context) noexcept nogil:
        cdef size_t width = self.goals.count, skipped = i if self.is_symmetric else 0
        if self.starts.count > width:
            return fill_row(&self.query.data, Row(self.goals.at[i], True, self.starts), output,
                            NULL, i, width, context)
        cdef Row row = Row(
            self.starts.at[i], False, Cells(self.goals.at + skipped, width - skipped))
        return fill_row(&self.query.data, row, output, NULL, i * width + skipped, 1, context)


cdef inline void prefetch_layer(const domain.Terrain* terrain, cell_t cell) noexcept nogil:
    """A small grid of a stack is searched in about the time that it takes to arrive from memory."""
    cdef size_t line, size = layer_size(&terrain.grid)
    cdef const char* first
    if size <= PREFETCHED_CELLS and is_stack(terrain) and has_byte_rows(&terrain.walls):
        first = terrain.walls.data + layer_of(&terrain.grid, cell) * terrain.walls.strides[LAYER]
        for line in range(0, size, 64):
            prefetch(<size_t>first + line)


cdef distance_type(Query query):
    return INT32 if domain.has_unit_steps(&query.data) else FLOAT64


cdef Output output_in(distances) except *:
    cdef Tree arrays = tree_in(distances, None, None)
    return Output(arrays.depths, arrays.distances)


cdef Status fill_row(
    const domain.Query* query, Row row, Output output, const size_t* indices, size_t first,
    size_t stride, Context* context,
) noexcept nogil:
    """The distances go to those `indices`; or if that is NULL, from `first` on by `stride`."""
    cdef size_t i, before = mark(&context.arena)
    cdef double one
    cdef double* found = &one
    if row.others.count != 1:
        found = <double*>allocate(&context.arena, 8 * <uint64_t>row.others.count)
    cdef Status status = measure_row(query, row, found, context) if found != NULL else NO_MEMORY
    if status == DONE:
        for i in range(row.others.count):
            write_distance(output, indices[i] if indices != NULL else first + i * stride, found[i])
    release(&context.arena, before)
    return INTERRUPTED if status == DONE and should_stop(context, row.others.count) else status


cdef inline void write_distance(Output output, size_t index, double distance) noexcept nogil:
    if output.steps != NULL:
        output.steps[index] = <int32_t>(distance if distance < INFINITY else -1)
    else:
        output.lengths[index] = distance


cdef void mirror(Output output, size_t width, size_t first, size_t end) noexcept nogil:
    """Copy those rows of the upper triangle to their columns."""
    cdef size_t row, col
    for col in range(first, width):
        for row in range(first, min(end, col)):
            if output.steps != NULL:
                output.steps[col * width + row] = output.steps[row * width + col]
            else:
                output.lengths[col * width + row] = output.lengths[row * width + col]
