# Builds the index of `Maze.indexed`, or restores it from a pickle, and owns its arrays.

cimport cython
from libc.stdint cimport int64_t, uint64_t

from fastmaze._binding.arrays cimport FLOAT64, INT32, INT64, UINT8, address, empty
from fastmaze._binding.query cimport Query, read_query
from fastmaze._binding.terrain cimport Prepared, Terrain
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.batches.rows cimport is_symmetric
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.grid cimport Grid, cell_count, cell_t
from fastmaze._kernels.driver cimport describe_query
from fastmaze._kernels.index.dissection cimport DISSECTION_BYTES, dissect
from fastmaze._kernels.index.labelling cimport label_from_hubs, lay_labels, list_arcs
from fastmaze._kernels.index.labels cimport NO_SHORT_ROUTE, Arcs, Index, Piece, Range, vertex_t
from fastmaze._kernels.support.context cimport GAVE_UP, Status

import numpy as np

from fastmaze._validation.blocks import converted
from fastmaze._validation.memory import index_too_large


cdef enum:
    PIECE_NUMBERS = 4  # int32, in a Piece
    SEARCH_BYTES = 12  # of working memory for each vertex, while the labels are filled in


@cython.final
cdef class HubLabels:
    """To build one, call `dissect`, then `clear`, then `run` as a batch of `searches`."""

    cdef Index index
    cdef Query query
    cdef int sides  # 1 if every distance is the same both ways
    cdef object vertex_of, label_starts
    cdef list arcs
    cdef readonly object cells, pieces, labels
    cdef readonly size_t searches

    def __cinit__(self, Terrain terrain, /):
        self.query = read_query(terrain, domain.DISTANCE, None, None)
        describe_query(&self.query.data)
        self.sides = 1 if is_symmetric(&self.query.data) else 2
        self.searches = self.index.vertex_count = (
            cell_count(&terrain.grid) - np.count_nonzero(terrain.walls))

    @property
    def nbytes(self):
        arrays = [self.vertex_of, self.label_starts, self.cells, self.pieces, self.labels]
        return sum([array.nbytes for array in arrays + self.arcs if array is not None])

    def added_to(self, Prepared plain, /):
        """The same map, answering from this index."""
        cdef Prepared new = Prepared.__new__(Prepared)
        new.terrain, new.data = plain.terrain, plain.data
        new.regions, new.lines = plain.regions, plain.lines
        new.index, new.data.index = self, &self.index
        return new

    def dissect(self, max_bytes, /):
        cdef bint has_unit_steps = domain.has_unit_steps(&self.query.data)
        count = self.searches
        arc_bytes = self.most_arcs() * (8 + self.sides * (4 if has_unit_steps else 12))
        # A vertex also has its cell, the start of its label, and that of its arcs on each side.
        vertex_bytes = count * (DISSECTION_BYTES + 2 * sizeof(Piece) + 4 + 8 + 8 * self.sides)
        cell_bytes = 6 * cell_count(&self.query.terrain.grid)  # its vertex, and two flags
        if arc_bytes + vertex_bytes + cell_bytes > max_bytes:
            raise index_too_large(max_bytes)
        self.take_cells(np.flatnonzero(self.query.terrain.walls == 0).astype(INT32))
        pieces = empty((2 * count + 1, PIECE_NUMBERS), INT32)
        self.index.pieces = <Piece*>address(pieces)
        cdef uint64_t most_entries = int(min(max_bytes, 2**62)) // (
            self.sides * (2 if has_unit_steps else 8))
        cdef const Grid* grid = &self.query.terrain.grid
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        with nogil:
            status = dissect(&self.index, grid, most_entries, &workspace.context)
        workspace.finish(status)
        if status == GAVE_UP:
            raise index_too_large(max_bytes)
        pieces.resize((self.index.piece_count, PIECE_NUMBERS), refcheck=False)
        self.take_cells(self.cells)
        self.take_pieces(pieces)

    def clear(self, max_bytes, /, *, bint may_be_short):
        """Make labels that say "no route". If they are short, `run` may raise OverflowError."""
        cdef bint is_short = may_be_short and domain.has_unit_steps(&self.query.data)
        self.labels = None
        shape = self.sides, self.index.label_starts[self.searches]
        label_bytes = shape[0] * shape[1] * (2 if is_short else 8)
        if self.nbytes + label_bytes + SEARCH_BYTES * self.searches > max_bytes:
            raise index_too_large(max_bytes)
        self.take_labels(
            converted(np.broadcast_to(NO_SHORT_ROUTE if is_short else np.inf, shape),
                      np.uint16 if is_short else FLOAT64))

    def run(self, vertex_t first, vertex_t end, on_pause, /):
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        workspace.on_pause = on_pause
        with nogil:
            status = label_from_hubs(&self.index, first, end, &workspace.context)
        workspace.finish(status)
        if status == GAVE_UP:
            raise OverflowError
        return []

    def restore(self, cells, pieces, labels, /):
        """From arrays of the right types. A ValueError unless every look-up will stay in them."""
        if not np.array_equal(np.sort(cells), np.flatnonzero(self.query.terrain.walls == 0)):
            raise ValueError("its index does not list each open cell once")
        self.take_cells(cells)
        self.take_pieces(pieces)
        if domain.has_unit_steps(&self.query.data):
            fits = labels.itemsize == 2 or (
                (labels >= 0) & (labels < self.searches) | (labels == np.inf)).all()
        else:
            fits = labels.itemsize == 8 and (labels >= 0).all()
        if not fits or labels.shape != (self.sides, self.index.label_starts[self.searches]):
            raise ValueError("its index has the wrong labels")
        self.take_labels(labels)

    cdef most_arcs(self):
        cdef const domain.Terrain* terrain = &self.query.data.terrain
        return <object>self.searches * terrain.table.count + terrain.leaving.count

    cdef int take_cells(self, cells) except -1:
        """Number the vertices in this order, and list their arcs."""
        self.cells, self.arcs = cells, []
        self.vertex_of = np.full(cell_count(&self.query.terrain.grid), -1, INT32)
        self.vertex_of[cells] = np.arange(len(cells), dtype=INT32)
        self.index.cell_of = <cell_t*>address(cells)
        self.index.vertex_of = <vertex_t*>address(self.vertex_of)
        for side in range(self.sides):
            self.take_arcs(side)
        self.index.arcs[1] = self.index.arcs[self.sides - 1]
        return 0

    cdef int take_arcs(self, int side) except -1:
        firsts, heads = empty(self.searches + 1, INT64), empty(self.most_arcs(), INT32)
        costs = None if domain.has_unit_steps(&self.query.data) else empty(len(heads), FLOAT64)
        self.arcs += firsts, heads, costs
        self.index.arcs[side] = Arcs(
            <int64_t*>address(firsts), <vertex_t*>address(heads), <double*>address(costs))
        cdef const domain.Query* query = &self.query.data
        cdef Status status
        cdef Workspace workspace = borrow_workspace()
        with nogil:
            status = list_arcs(query, &self.index, side, &workspace.context)
        return workspace.finish(status)

    cdef int take_pieces(self, pieces) except -1:
        if pieces.shape[1] != PIECE_NUMBERS or len(pieces) == 0:
            raise ValueError("its index has no pieces")
        self.pieces, self.label_starts = pieces, np.zeros(self.searches + 1, INT64)
        self.index.pieces, self.index.piece_count = <Piece*>address(pieces), len(pieces)
        self.index.label_starts = <int64_t*>address(self.label_starts)
        ranges = empty((len(pieces), sizeof(Range)), UINT8)
        if not lay_labels(&self.index, <Range*>address(ranges)):
            raise ValueError("the pieces of its index do not fit together")
        return 0

    cdef int take_labels(self, labels) except -1:
        self.labels, self.index.is_short = labels, labels.itemsize == 2
        self.index.labels[0] = address(labels[0])
        self.index.labels[1] = address(labels[self.sides - 1])
        return 0
