# The work inside one tile: sweeps until none is due, and at the end of a field, the parents.
#
# The loops are compiled once for the portable path. For AVX2 they are compiled for each form of
# the arcs, and for the counts of arcs that four and eight moves have.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memcpy

from fastmaze._kernels.domain.cost_tile cimport (
    Prefetches, all_slices, load_tile, plan_prefetches, prefetch_some, target_in, turn_to_view,
)
from fastmaze._kernels.domain.grid cimport AXES, COL, LAYER, ROW, Grid, cell_at, shifted
from fastmaze._kernels.domain.stencil cimport (
    ANY_FORM, PAYS_BOTH, PAYS_NOTHING, PAYS_ORIGIN, PAYS_TARGET, UPRIGHT, Arc, Form, Target, aim_at,
    offer_by, place_of,
)
from fastmaze._kernels.search.sweeps.cones cimport MOST_MOVES, SWEEPS, view_for
from fastmaze._kernels.search.sweeps.sweep cimport (
    Changes, Sweep, slices_after, sweep_flat, sweep_thick,
)
from fastmaze._kernels.support.bits cimport count_bits, inlined, lowest_bit
from fastmaze._kernels.support.pack cimport for_avx2
from fastmaze._kernels.support.prefetch cimport prefetch
from fastmaze._kernels.support.strip cimport (
    STRIP, Strip, strip_bar_unless_less, strip_choose, strip_copy, strip_fill, strip_follow,
    strip_improve, strip_less,
)


cdef enum:
    # A sweep that has changed nothing will probably do so again. It waits so many turns, so that
    # it may check the work of several others at once.
    IDLE_TURNS = 100


cdef void take_in_hand(
    CostTile* tile, const Stencil* stencil, Vector origin, const Vector* next_origin,
    const double* distances, bint avx2,
) noexcept nogil:
    load_tile(tile, stencil, origin, distances, avx2)
    if next_origin != NULL:
        plan_prefetches(tile, stencil, next_origin[0], distances)


cdef void visit_tile(
    CostTile* tile, const Cone* cones, Slices news, double limit, double* distances, Visit* visit,
    bint avx2,
) noexcept nogil:
    cdef Sweep sweeps[SWEEPS]
    cdef Changes changes
    cdef Slices changed, unturned = no_slices()
    cdef int i, view = UPRIGHT, turn = 0
    for i in range(SWEEPS):
        begin_sweep(&sweeps[i], tile, &cones[i], i, news)
    visit.changed, visit.strips = no_slices(), 0
    cdef Sweep* sweep = next_sweep(sweeps)
    while sweep != NULL:
        if view != view_for(sweep.axis):
            view = view_for(sweep.axis)
            turn_to_view(tile, view, unturned, avx2)
            unturned = no_slices()
        if avx2:
            sweep_avx2(tile, sweep, &changes)
        else:
            sweep_portable(tile, sweep, &changes)
        changed = note_changes(sweeps, sweep, &changes, tile.extent.shape[LAYER])
        for i in range(AXES):
            unturned.on[i] |= changed.on[i]
            visit.changed.on[i] |= changed.on[i]
        turn, visit.strips = turn + 1, visit.strips + changes.strips
        sweep.turn = turn if changed.on[LAYER] else turn + IDLE_TURNS
        sweep = next_sweep(sweeps)
    if view != UPRIGHT:
        turn_to_view(tile, UPRIGHT, unturned, avx2)
    if avx2:
        store_avx2(tile, limit, distances, visit)
    else:
        store(tile, limit, distances, visit, False)


cdef inline Slices no_slices() noexcept nogil:
    cdef Slices slices
    slices.on = [0, 0, 0]
    return slices


cdef inline void begin_sweep(
    Sweep* sweep, const CostTile* tile, const Cone* cone, int number, Slices news
) noexcept nogil:
    cdef int layer, axis = number // 2
    cdef uint32_t lines
    sweep.cone, sweep.axis, sweep.is_rising, sweep.turn = cone, axis, number % 2 == 0, 0
    sweep.slices = all_slices(tile, axis)
    sweep.unswept = lines = news.on[axis]
    for layer in range(tile.extent.shape[LAYER]):
        sweep.unswept_lines[layer] = all_slices(tile, ROW) * (
            lines >> layer & 1) if axis == LAYER else lines


cdef inline Sweep* next_sweep(Sweep* sweeps) noexcept nogil:
    """NULL if none is due."""
    cdef Sweep* first = NULL
    cdef int i
    for i in range(SWEEPS):
        if slices_after(&sweeps[i], sweeps[i].unswept) and (
                first == NULL or sweeps[i].turn < first.turn):
            first = &sweeps[i]
    return first


cdef inline Slices note_changes(
    Sweep* sweeps, Sweep* finished, const Changes* changes, int layers
) noexcept nogil:
    """Leave them to the other sweeps. Returns their slices."""
    cdef Slices changed = no_slices()
    cdef uint32_t lines
    cdef int i, layer
    for layer in range(layers):
        changed.on[LAYER] |= <uint32_t>(changes.rows[layer] != 0) << layer
        changed.on[ROW] |= changes.rows[layer]
        changed.on[COL] |= changes.cols[layer]
        for i in range(SWEEPS):
            lines = changes.cols[layer] if sweeps[i].axis == COL else changes.rows[layer]
            sweeps[i].unswept_lines[layer] |= lines
        finished.unswept_lines[layer] = 0
    for i in range(SWEEPS):
        sweeps[i].unswept |= changed.on[sweeps[i].axis]
    finished.unswept = 0
    return changed


cdef void sweep_portable(CostTile* tile, const Sweep* sweep, Changes* changes) noexcept nogil:
    sweep_in_form(tile, sweep, ANY_FORM, changes, False)


cdef for_avx2 sweep_avx2(CostTile* tile, const Sweep* sweep, Changes* changes) noexcept nogil:
    cdef Form form = tile.stencil.form
    if form == PAYS_NOTHING:
        sweep_in_form(tile, sweep, PAYS_NOTHING, changes, True)
    elif form == PAYS_BOTH:
        sweep_in_form(tile, sweep, PAYS_BOTH, changes, True)
    elif form == PAYS_TARGET:
        sweep_in_form(tile, sweep, PAYS_TARGET, changes, True)
    elif form == PAYS_ORIGIN:
        sweep_in_form(tile, sweep, PAYS_ORIGIN, changes, True)
    else:
        sweep_in_form(tile, sweep, ANY_FORM, changes, True)


cdef inline inlined sweep_in_form(
    CostTile* tile, const Sweep* sweep, Form form, Changes* changes, bint avx2
) noexcept nogil:
    cdef bint is_plain = form != ANY_FORM and not tile.stencil.has_gates[tile.has_walls]
    if tile.stencil.box.shape[LAYER] > 1:
        sweep_thick(tile, sweep, form, changes, avx2)
    elif is_plain and sweep.cone.count == 1:
        sweep_flat(tile, sweep, form, 1, changes, avx2)
    elif is_plain and sweep.cone.count == 3:
        sweep_flat(tile, sweep, form, 3, changes, avx2)
    else:
        sweep_flat(tile, sweep, form, 0, changes, avx2)


cdef for_avx2 store_avx2(
    const CostTile* tile, double limit, double* distances, Visit* visit
) noexcept nogil:
    store(tile, limit, distances, visit, True)


cdef inline inlined store(
    const CostTile* tile, double limit, double* distances, Visit* visit, bint avx2
) noexcept nogil:
    cdef const Grid* grid = &tile.stencil.board.terrain.grid
    cdef Py_ssize_t row, col, cols = tile.extent.shape[COL], width = grid.shape[COL]
    cdef Py_ssize_t stride = tile.stencil.strides[UPRIGHT].on[ROW]
    cdef Vector start
    cdef uint32_t rows, lowered
    cdef int32_t layer
    cdef const double* first_cell
    cdef const double* cells
    cdef double* first_known
    cdef double* known
    cdef size_t count = 0
    for layer in range(tile.extent.shape[LAYER]):
        start.on = [layer, 0, 0]
        first_cell = tile.cells[UPRIGHT] + place_of(tile.stencil, UPRIGHT, start)
        first_known = distances + cell_at(grid, shifted(tile.origin, start, 1))
        rows = visit.changed.on[ROW] * (visit.changed.on[LAYER] >> layer & 1)
        while rows:
            row, rows, lowered, col = lowest_bit(rows), rows & (rows - 1), 0, 0
            cells, known = first_cell + row * stride, first_known + row * width
            while col + STRIP <= cols:
                lowered |= strip_improve(known + col, cells + col, limit, avx2) << col
                col += STRIP
            while col < cols:
                if cells[col] < known[col] and cells[col] <= limit:
                    known[col], lowered = cells[col], lowered | <uint32_t>1 << col
                col += 1
            visit.lowered[layer][row] = lowered
            count += count_bits(lowered)
    visit.lowered_count = count


cdef size_t find_parents(
    CostTile* tile, Vector first, Vector end, bint has_plateaus, cell_t* parent, bint avx2
) noexcept nogil:
    cdef size_t roots = 0
    if avx2:
        choose_parents_avx2(
            tile, ANY_FORM if has_plateaus else tile.stencil.form, first, end, parent, &roots)
    else:
        choose_parents(tile, ANY_FORM, first, end, parent, &roots, False)
    return roots


cdef for_avx2 choose_parents_avx2(
    CostTile* tile, Form form, Vector first, Vector end, cell_t* parent, size_t* roots
) noexcept nogil:
    if form == PAYS_NOTHING:
        choose_parents(tile, PAYS_NOTHING, first, end, parent, roots, True)
    elif form == PAYS_BOTH:
        choose_parents(tile, PAYS_BOTH, first, end, parent, roots, True)
    elif form == PAYS_TARGET:
        choose_parents(tile, PAYS_TARGET, first, end, parent, roots, True)
    elif form == PAYS_ORIGIN:
        choose_parents(tile, PAYS_ORIGIN, first, end, parent, roots, True)
    else:
        choose_parents(tile, ANY_FORM, first, end, parent, roots, True)


cdef inline inlined choose_parents(
    CostTile* tile, Form form, Vector first, Vector end, cell_t* parent, size_t* roots, bint avx2
) noexcept nogil:
    cdef const Stencil* stencil = tile.stencil
    cdef const Grid* grid = &stencil.board.terrain.grid
    cdef Target target = target_in(tile)
    cdef Prefetches prefetches = tile.prefetches
    cdef double steps[2 * MOST_MOVES]
    cdef cell_t chosen[MOST_SIDE]
    cdef const double* cells
    cdef Strip step
    cdef Vector start
    cdef Py_ssize_t i, col, cell, left = first.on[COL], cols = end.on[COL] - left
    cdef int32_t layer, _row
    cdef uint32_t stays
    for i in range(stencil.arc_count):
        steps[i] = -cell_at(grid, stencil.arcs[UPRIGHT][i].offset)
    for layer in range(first.on[LAYER], end.on[LAYER]):
        start.on = [layer, first.on[ROW], 0]
        cell = cell_at(grid, shifted(tile.origin, start, 1))
        cells = tile.cells[UPRIGHT] + place_of(stencil, UPRIGHT, start)
        for _row in range(first.on[ROW], end.on[ROW]):
            col = stays = 0
            while col < end.on[COL]:
                choose_steps(cells + col, &target, stencil, steps, form, &step, avx2)
                stays |= strip_follow(chosen + col, &step, cells + col, cell + col, avx2) << col
                prefetch_some(&prefetches)
                prefetch_some(&prefetches)
                prefetch(<size_t>parent + (cell + col + 2 * MOST_SIDE) * sizeof(cell_t))
                col += STRIP
            memcpy(parent + cell + left, chosen + left, cols * sizeof(cell_t))
            roots[0] += count_bits(stays >> left & (<uint64_t>1 << cols) - 1)
            cell, cells = cell + grid.shape[COL], cells + stencil.strides[UPRIGHT].on[ROW]


cdef inline inlined choose_steps(
    const double* cells, Target* target, const Stencil* stencil, const double* steps, Form form,
    Strip* chosen, bint avx2,
) noexcept nogil:
    """The step back along the first tight arc, or 0. Only ANY_FORM allows for plateaus."""
    cdef const Arc* arcs = stencil.arcs[UPRIGHT]
    cdef Strip offer, infinity
    cdef Py_ssize_t i
    strip_fill(chosen, 0, avx2)
    strip_fill(&infinity, INFINITY, avx2)
    strip_copy(offer.cell, cells, avx2)
    if target.has_walls and not strip_less(&offer, infinity.cell, avx2):
        return
    aim_at(target, cells, form, avx2)
    for i in reversed(range(stencil.arc_count)):
        offer_by(&arcs[i], form, target, &offer, avx2)
        if form == ANY_FORM:
            strip_bar_unless_less(&offer, cells + arcs[i].origin, cells, avx2)
        strip_choose(chosen, steps[i], &offer, cells, avx2)
