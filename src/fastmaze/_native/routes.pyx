"""Searches that return a path or its distance, singly and in batches."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.interrupt cimport copy_bytes, should_stop
from fastmaze._kernels.query cimport Query, has_unit_steps
from fastmaze._kernels.route cimport find_route
from fastmaze._kernels.scratch cimport BATCH_POINTS, Scratch, extend
from fastmaze._kernels.types cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Cells, Point, Route, Status, cell_count,
)
from fastmaze._native.arrays cimport address, read_cells, read_query
from fastmaze._native.paths cimport path_from_points
from fastmaze._native.plain cimport read_plain_cell, read_plain_grid
from fastmaze._native.workspace cimport Workspace, borrow_workspace

import numpy as np


cdef enum:
    BRIEF_CELLS = 4096  # a search this small ends sooner than another thread could wake
    ROUND_ROUTES = 256  # a batch takes the GIL after this many routes, or this many of their cells
    ROUND_POINTS = 1 << 15

cdef struct Round:  # some routes of a batch, with their points one after another in BATCH_POINTS
    size_t count
    size_t lengths[ROUND_ROUTES]

cdef object ndarray = np.ndarray, integer = np.integer
cdef object UINT8 = np.dtype(np.uint8), BOOL = np.dtype(np.bool_)


def route_if_plain(grid, start, goal, bint wants_path, regions, /):
    """Like `route` with no options; NotImplemented if an argument needs converting or refusing."""
    if type(grid) is not ndarray:
        return NotImplemented
    dtype = grid.dtype
    cdef Query query
    cdef int32_t first, last
    memset(&query, 0, sizeof(query))
    if not ((dtype is UINT8 or dtype is BOOL) and read_plain_grid(grid, &query.terrain.grid)
            and read_plain_cell(start, &query.terrain.grid, integer, &first)
            and read_plain_cell(goal, &query.terrain.grid, integer, &last)
            and not query.terrain.grid.walls[first] and not query.terrain.grid.walls[last]):
        return NotImplemented
    query.terrain.regions = <const int32_t*>address(regions)
    query.sources = Cells(&first, 1)
    query.goals = Cells(&last, 1)
    query.max_distance = INFINITY
    query.wants_path = wants_path
    return answer(&query)


def route(checked, int32_t start, goals, bint wants_path, /):
    """The path to the nearest of `goals` (a cell or an array of them), or its distance, or None."""
    cdef Query query
    cdef int32_t goal
    read_query(checked, &query)
    query.sources = Cells(&start, 1)
    if type(goals) is int:
        goal = goals
        query.goals = Cells(&goal, 1)
    else:
        query.goals = read_cells(goals)
    query.wants_path = wants_path
    return answer(&query)


cdef answer(const Query* query):
    cdef Route found
    cdef Status status
    cdef Workspace workspace = borrow_workspace()
    try:
        if cell_count(&query.terrain.grid) <= BRIEF_CELLS:
            status = find_route(query, &workspace.scratch, &found)
        else:
            with nogil:
                status = find_route(query, &workspace.scratch, &found)
        workspace.check(status)
        if status == NO_ROUTE:
            return None
        if query.wants_path:
            return path_from_points(found.points, found.length)
        if has_unit_steps(&query.terrain):
            return <long long>found.distance
        return found.distance
    finally:
        workspace.release()


def route_many(checked, starts, goals, distances, bint wants_paths, on_pause, /):
    """Fill `distances` (inf for no route) pair by pair, and return the paths if they are wanted."""
    cdef Query query
    read_query(checked, &query)
    query.wants_path = wants_paths
    cdef Cells sources = read_cells(starts), targets = read_cells(goals)
    cdef double* totals = <double*>address(distances)
    cdef size_t place, length, done = 0
    cdef const Point* points
    cdef Round found
    cdef Status status
    cdef list paths = []
    cdef Workspace workspace = borrow_workspace()
    try:
        workspace.on_pause = on_pause
        while done < sources.count:
            with nogil:
                status = run_round(&query, sources.at + done, targets.at + done, totals + done,
                                   sources.count - done, &found, &workspace.scratch)
            workspace.check(status)
            done += found.count
            points = <const Point*>workspace.scratch.blocks[<int>BATCH_POINTS]
            for place in range(found.count if wants_paths else 0):
                length = found.lengths[place]
                if length:
                    paths.append(path_from_points(points, length))
                    points += length
                else:
                    paths.append(None)
        return paths
    finally:
        workspace.release()


cdef Status run_round(
    Query* query, const int32_t* starts, const int32_t* goals, double* distances, size_t remaining,
    Round* found, Scratch* scratch,
) noexcept nogil:
    cdef Route one
    cdef Status status
    cdef Point* points
    cdef size_t place, held = 0
    found.count = 0
    for place in range(min(remaining, <size_t>ROUND_ROUTES)):
        query.sources = Cells(starts + place, 1)
        query.goals = Cells(goals + place, 1)
        status = find_route(query, scratch, &one)
        if status != DONE and status != NO_ROUTE:
            return status
        distances[place] = one.distance if status == DONE else INFINITY
        found.lengths[place] = one.length
        found.count = place + 1
        if one.length:
            points = <Point*>extend(
                scratch, BATCH_POINTS, (<uint64_t>held + one.length) * sizeof(Point))
            if points == NULL:
                return NO_MEMORY
            if copy_bytes(points + held, one.points, one.length * sizeof(Point), scratch) != DONE:
                return INTERRUPTED
            held += one.length
        if should_stop(scratch, 256):
            return INTERRUPTED
        if held >= ROUND_POINTS:
            break
    return DONE
