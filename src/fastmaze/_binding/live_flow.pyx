# The arrays of a LiveFlow, and the choice between repairing them and searching again.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint64_t

from fastmaze._binding.arrays cimport INT32, address, cells_in, tree_in
from fastmaze._binding.cells cimport Space, vector_of
from fastmaze._binding.edits cimport Editor
from fastmaze._binding.paths cimport array_of_cells, whole_frame
from fastmaze._binding.query cimport read_ends
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.answer cimport Tree, distance_at
from fastmaze._kernels.domain.features cimport MOVE_COSTS, NO_PRICES, UNEVEN_COSTS
from fastmaze._kernels.domain.grid cimport Cells, Grid, Vector, cell_t, sample_cell
from fastmaze._kernels.driver cimport describe_query
from fastmaze._kernels.search.repair cimport repair_field
from fastmaze._kernels.support.context cimport DONE, Status
from fastmaze._kernels.trees.live_field cimport (
    Box, Field, Goals, clear_box, empty_box, paste_window,
)

import numpy as np

from fastmaze._binding import fields
from fastmaze._validation.edits import in_another_call
from fastmaze._validation.options import as_initial


cdef enum:
    # A repair gives up before it has taken as long as a new search. That reaches so many cells, or
    # fills in so many others, while one is repaired. It counts cells, so that a run repeats.
    REACHED_PER_REPAIRED = 15
    FILLED_PER_REPAIRED = 512
    SPARE_CELLS = 128
    SAMPLE_SIZE = 128


@cython.final
@cython.no_gc
cdef class GoalSet:
    cdef Goals data
    cdef readonly object cells, initial


cdef GoalSet read_goals(Editor editor, goals, initial, bint may_be_closed):
    cdef GoalSet kept = GoalSet.__new__(GoalSet)
    cells = np.frombuffer(read_ends(editor.query, "goals", goals, may_be_closed), INT32)
    if initial is None:
        kept.cells = np.unique(cells)
    else:  # of a goal that is given twice, the lesser distance counts
        initial = as_initial(initial, "goals", goals, len(cells))
        order = initial.argsort()
        kept.cells, firsts = np.unique(cells[order], return_index=True)
        kept.initial = initial[order[firsts]]
    kept.data = Goals(Cells(<const cell_t*>address(kept.cells), len(kept.cells)),
                      <const double*>address(kept.initial))
    return kept


@cython.final
cdef class LiveField:
    """The arrays of a flow that follows an editor's map."""

    cdef Editor editor
    cdef object make_flow, flow
    cdef public object frozen  # for the owner to keep; None after any change
    cdef readonly GoalSet goals
    cdef readonly object max_distance
    cdef object distances, following
    cdef Tree tree
    cdef Box box
    cdef bint is_boxed, is_repairing
    cdef readonly int64_t patience  # see repair.pxd
    # What the arrays answer for. The goals are None while the arrays answer for nothing.
    cdef GoalSet served_goals
    cdef readonly uint64_t served_edits

    def __cinit__(self, Editor editor not None, max_distance, make_flow, /):
        self.editor, self.max_distance, self.make_flow = editor, max_distance, make_flow

    def retarget(self, goals, initial, /, *, bint may_be_closed=False):
        self.editor.take_turn()
        try:
            if self.editor.depth > 1 and self.goals is not None:
                raise in_another_call()
            self.goals = read_goals(self.editor, goals, initial, may_be_closed)
        finally:
            self.editor.end_turn()

    def run(self, call, /, *arguments, **options):
        """Call it during a turn on the maze, with `present_flow()` as its first argument."""
        self.editor.take_turn()
        try:
            return call(self.present_flow(), *arguments, **options)
        finally:
            self.editor.end_turn()

    cpdef present_flow(self):
        """A Flow on the present map. Needs a turn, since its arrays are edited in place later."""
        if self.served_goals is not self.goals or self.served_edits != self.editor.edits:
            self.catch_up()
        return self.flow

    cdef int catch_up(self) except -1:
        if self.is_repairing:
            raise in_another_call()
        cdef GoalSet old_goals = self.served_goals
        self.served_goals = self.frozen = None
        self.is_repairing = True
        try:
            if old_goals is None or not self.repair(old_goals):
                self.search_again()
        finally:
            self.is_repairing = False
        self.served_goals, self.served_edits = self.goals, self.editor.edits
        return 0

    cdef int repair(self, GoalSet old_goals) except -1:
        """False if a new search is needed."""
        cdef Editor editor = self.editor
        cdef bytes edited = editor.edited_since(self.served_edits)
        cdef domain.Query query = editor.query.data
        query.terrain = editor.prepared.terrain.data
        query.sources, query.initial = self.goals.data.cells, self.goals.data.initial
        query.max_distance = INFINITY if self.max_distance is None else self.max_distance
        describe_query(&query)
        # With no prices, routes have the fewest steps, which the distances do not show.
        if edited is None or query.features & NO_PRICES or (
                domain.has_unit_steps(&query) != (self.tree.depths != NULL)):
            return False
        cdef Field field = Field(
            tree=self.tree, goals=self.goals.data, limit=query.limit, box=NULL,
            is_even=not query.features & (UNEVEN_COSTS | MOVE_COSTS), patience=self.patience)
        if self.is_boxed:
            field.box = &self.box
        cdef Cells cells = cells_in(edited)
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        with nogil:
            status = repair_field(field, &editor.board, cells, old_goals.data, &workspace.context)
        workspace.finish(status)
        return status == DONE

    cdef int search_again(self) except -1:
        cdef Editor editor = self.editor
        cdef GoalSet goals = self.goals
        is_open = editor.prepared.terrain.walls.ravel()[goals.cells] == 0
        shape, origin, distances, following = fields.flow(
            editor.prepared, self.coordinates(goals.cells[is_open]),
            None if goals.initial is None else goals.initial[is_open], 1,
            {"max_distance": self.max_distance})[:4]
        self.patience = patience_for(distances)
        if distances.shape == shape:
            return self.use(distances, following)
        if not (self.is_boxed and distances.dtype == self.distances.dtype
                and (following is None) == (self.following is None)):
            self.use(np.full(shape, -1 if distances.dtype == INT32 else INFINITY, distances.dtype),
                     None if following is None else np.full(shape, -1, INT32))
            self.box, self.is_boxed = empty_box(), True
        return self.paste(tree_in(distances, following, None), distances.shape, origin)

    cdef int paste(self, Tree part, tuple shape, tuple origin) except -1:
        cdef Space window = Space()
        window.take_shape(shape)
        cdef Vector corner = vector_of(origin)
        cdef const Grid* grid = &self.editor.grid
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        with nogil:
            status = clear_box(self.tree, grid, &self.box, &workspace.context)
            if status == DONE:
                status = paste_window(
                    self.tree, grid, &self.box, part, window.grid, corner, &workspace.context)
        return workspace.finish(status)

    cdef int use(self, distances, following) except -1:
        flow = self.make_flow(self.editor.shape, (0,) * self.editor.ndim, distances, following, 0)
        self.tree = tree_in(distances, following, None)
        self.flow, self.distances, self.following, self.is_boxed = flow, distances, following, False
        return 0

    def coordinates(self, cells, /):
        return array_of_cells(
            Cells(<const cell_t*>address(cells), len(cells)), whole_frame(self.editor))

    def restore(self, distances, following, int64_t patience, /):
        """From a pickle. The arrays have the grid's shape, and every next step is a cell or -1."""
        self.use(distances, following)
        self.patience = patience
        self.served_goals, self.served_edits = self.goals, self.editor.edits


cdef int64_t patience_for(distances) except -1:
    cdef Tree tree = tree_in(distances, None, None)
    cdef uint64_t i, reached = 0, count = distances.size
    for i in range(<uint64_t>SAMPLE_SIZE):
        reached += distance_at(&tree, sample_cell(i, count)) < INFINITY
    return (reached * count // SAMPLE_SIZE // REACHED_PER_REPAIRED + count // FILLED_PER_REPAIRED
            + SPARE_CELLS)
