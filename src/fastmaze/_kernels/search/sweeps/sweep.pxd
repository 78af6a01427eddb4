# One sweep through a tile.
#
# A sweep goes along an axis, and relaxes each slice from those before it, by every move that
# advances along that axis. The cells of a slice do not depend on each other, so they are relaxed a
# strip at a time. A sweep along the columns uses the transposed view. It skips the strips that
# follow no change.

from libc.stdint cimport int32_t, uint32_t

from fastmaze._kernels.domain.cost_tile cimport (
    MOST_LAYERS, CostTile, Prefetches, all_slices, prefetch_some, target_in,
)
from fastmaze._kernels.domain.grid cimport COL, LAYER, ROW
from fastmaze._kernels.domain.stencil cimport UPRIGHT, Arc, Form, Target, aim_at, offer_by
from fastmaze._kernels.search.sweeps.cones cimport Cone, view_for
from fastmaze._kernels.support.bits cimport highest_bit, inlined, lowest_bit
from fastmaze._kernels.support.strip cimport STRIP, Strip, strip_copy, strip_less, strip_lower


cdef enum:
    FEW_ARCS = 3  # so many fit in the registers

cdef struct Sweep:
    const Cone* cone
    int axis
    bint is_rising
    uint32_t slices   # all that the tile has
    uint32_t unswept  # those that have changed since the sweep last passed them
    uint32_t unswept_lines[MOST_LAYERS]  # in each layer: the rows, or along COL the columns
    int turn          # of the sweeps that are due, the one with the least goes next

cdef struct Changes:  # that one sweep has made in each layer
    uint32_t rows[MOST_LAYERS]
    uint32_t cols[MOST_LAYERS]
    size_t strips  # that it has relaxed


cdef inline uint32_t spread(uint32_t bits, int32_t reach, bint is_rising) noexcept nogil:
    """The bits that are from 1 to `reach` places above these, or below."""
    cdef uint32_t reached = 0
    cdef int32_t _step
    for _step in range(reach):
        bits = bits << 1 if is_rising else bits >> 1
        reached |= bits
    return reached


cdef inline uint32_t slices_after(const Sweep* sweep, uint32_t slices) noexcept nogil:
    return spread(slices, sweep.cone.reach, sweep.is_rising) & sweep.slices


cdef inline inlined sweep_flat(
    CostTile* tile, const Sweep* sweep, Form form, int32_t few_arcs, Changes* changes, bint avx2
) noexcept nogil:
    """A tile of one layer, where a slice is one strip or two. If the arcs are few and have no
    gates, `few_arcs` may give their count as a constant. Otherwise it is 0."""
    cdef Arc few[FEW_ARCS]
    cdef const Arc* arcs = &sweep.cone.arcs[0]
    cdef int32_t i, slice, count = few_arcs or sweep.cone.count
    cdef Target target = target_in(tile)
    if few_arcs:
        for i in range(few_arcs):
            few[i] = arcs[i]
        arcs, target.has_gates = few, False
    cdef Prefetches prefetches = tile.prefetches
    cdef Py_ssize_t stride = tile.stencil.strides[UPRIGHT].on[ROW]
    cdef double* first = tile.cells[view_for(sweep.axis)]
    cdef bint is_wide = tile.extent.shape[ROW + COL - sweep.axis] > STRIP
    cdef uint32_t left, right = 0, slices = 0, lanes = 0, due = slices_after(sweep, sweep.unswept)
    cdef size_t strips = 0
    while due:
        slice = lowest_bit(due) if sweep.is_rising else highest_bit(due)
        due, strips = due ^ <uint32_t>1 << slice, strips + 1 + is_wide
        relax_strip(first + slice * stride, &target, arcs, count, form, &left, avx2)
        if is_wide:
            relax_strip(first + slice * stride + STRIP, &target, arcs, count, form, &right, avx2)
        prefetch_some(&prefetches)
        if left | right:
            slices, lanes = slices | <uint32_t>1 << slice, lanes | left | right << STRIP
            due |= slices_after(sweep, <uint32_t>1 << slice)
    changes.rows[0] = slices if sweep.axis == ROW else lanes
    changes.cols[0] = lanes if sweep.axis == ROW else slices
    changes.strips, tile.prefetches = strips, prefetches


cdef inline inlined sweep_thick(
    CostTile* tile, const Sweep* sweep, Form form, Changes* changes, bint avx2
) noexcept nogil:
    """A tile of several layers, in which a slice is a strip for each layer, or for each row."""
    cdef int axis = sweep.axis, across = ROW if axis == LAYER else LAYER
    cdef Py_ssize_t stride = tile.stencil.strides[view_for(axis)].on[axis]
    cdef Py_ssize_t gap = tile.stencil.strides[view_for(axis)].on[across]
    cdef double* first = tile.cells[view_for(axis)]
    cdef Target target = target_in(tile)
    cdef Prefetches prefetches = tile.prefetches
    cdef int32_t slice, line, layer
    cdef uint32_t lines, better, any_better, due = slices_after(sweep, sweep.unswept)
    cdef uint32_t* of_lines = &changes.cols[0] if axis == COL else &changes.rows[0]
    cdef uint32_t* of_lanes = &changes.rows[0] if axis == COL else &changes.cols[0]
    for layer in range(MOST_LAYERS):
        changes.rows[layer] = changes.cols[layer] = 0
    changes.strips = 0
    while due:
        slice = lowest_bit(due) if sweep.is_rising else highest_bit(due)
        due, any_better = due ^ <uint32_t>1 << slice, 0
        lines = lines_due(tile, sweep, of_lines, slice)
        while lines:
            line, lines = lowest_bit(lines), lines & (lines - 1)
            relax_strip(first + slice * stride + line * gap, &target, &sweep.cone.arcs[0],
                        sweep.cone.count, form, &better, avx2)
            layer = slice if axis == LAYER else line
            of_lines[layer] |= <uint32_t>(better != 0) << slice + line - layer
            of_lanes[layer] |= better
            any_better |= better
            changes.strips += 1
            prefetch_some(&prefetches)
        if any_better:
            due |= slices_after(sweep, <uint32_t>1 << slice)
    tile.prefetches = prefetches


cdef inline uint32_t lines_due(
    const CostTile* tile, const Sweep* sweep, const uint32_t* changed, int32_t slice
) noexcept nogil:
    """The strips of a slice that a move may reach from a change, before the sweep or in it."""
    cdef uint32_t origins = spread(1 << slice, sweep.cone.reach, not sweep.is_rising)
    cdef uint32_t unswept, lines = 0
    cdef int32_t layer, reach = sweep.cone.reach_across
    if sweep.axis == LAYER:
        origins &= sweep.slices
        while origins:
            layer, origins = lowest_bit(origins), origins & (origins - 1)
            lines |= sweep.unswept_lines[layer] | changed[layer]
    else:
        for layer in range(tile.extent.shape[LAYER]):
            unswept = sweep.unswept_lines[layer] | changed[layer]
            lines |= <uint32_t>(unswept & origins != 0) << layer
    lines |= spread(lines, reach, True) | spread(lines, reach, False)
    return lines & all_slices(tile, ROW if sweep.axis == LAYER else LAYER)


cdef inline inlined relax_strip(
    double* cells, Target* target, const Arc* arcs, int32_t count, Form form, uint32_t* better,
    bint avx2,
) noexcept nogil:
    """Sets `better` to a bit for each cell that it lowers."""
    cdef Strip best, offer
    cdef int32_t i
    aim_at(target, cells, form, avx2)
    strip_copy(best.cell, cells, avx2)
    for i in range(count):
        offer_by(&arcs[i], form, target, &offer, avx2)
        strip_lower(&best, offer.cell, avx2)
    better[0] = strip_less(&best, cells, avx2)
    strip_copy(cells, best.cell, avx2)
