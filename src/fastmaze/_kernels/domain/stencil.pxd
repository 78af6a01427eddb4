# The board's counterpart for a whole tile: which moves enter a strip of cells, and at what price.
# Each price has the same bits as the board's.
#
# A tile is a box of the grid, copied into planes of doubles: the distances, the shares of the
# costs, and a plane for each move's entries in `move_cost` and `exits`. Each plane has an upright
# and a transposed view, so that a strip can lie along a row or along a column.
#
#   . . . . . . . .
#   . . d d d d . .    d: a distance, or NaN on a wall
#   . . d d d d . .    .: NaN, as far as a move reaches, so no move crosses the edge of the box
#   . . . . . . . .
#
# All that a move depends on is then a fixed number of doubles away from the cell that it enters.
# The stencil lists those numbers, and cost_tile.pxd fills the planes.

from libc.math cimport NAN
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcmp

from fastmaze._kernels.containers.arena cimport Arena, allocate
from fastmaze._kernels.domain.board cimport Board
from fastmaze._kernels.domain.costs cimport (
    NO_COSTS, Costs, CostType, Shares, is_usable, shares_of, stored_cost,
)
from fastmaze._kernels.domain.grid cimport (
    AXES, COL, LAYER, ROW, Grid, Vector, in_first_layer, shifted,
)
from fastmaze._kernels.domain.moves cimport Leg, Move, MoveArray, MoveTable, Way, start_of
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.strip cimport (
    BLOCK, Strip, strip_add, strip_bar, strip_copy, strip_fill, strip_multiply, strip_scale,
)


cdef enum:
    UPRIGHT, TRANSPOSED, VIEWS

cdef enum Form:  # of the prices of all arcs; a loop that is compiled for one form is much shorter
    # Each arc has one length, and pays the same share of these cells' costs.
    PAYS_NOTHING = 0
    PAYS_TARGET = 1
    PAYS_ORIGIN = 2
    PAYS_BOTH = 3
    ANY_FORM = 4

cdef struct Plane:  # its values times `scale`, or NaN for those that are under `least`
    MoveArray values
    double scale, least

cdef struct Arc:  # a move by one of its ways. The integers count doubles from its target
    Vector offset
    Py_ssize_t origin       # to the distance that it comes from
    int32_t paid_count
    int32_t paid[4]         # to the shares that it pays
    int32_t lengths         # to its length; 0 if that is always `length`
    double length
    int32_t gate_counts[2]  # in a tile without walls, and with them
    int32_t* gates          # to cells that must not be NaN; one more follows, to make up a pair

cdef struct Stencil:  # the same for every tile of a search
    Board board
    Grid box               # the largest tile; its rows and columns are equal, and whole strips
    Vector strides[VIEWS]
    int32_t plane_size, first_cell
    int32_t plane_count    # beside the distances, which come first
    Plane* planes
    int32_t arc_count
    Arc* arcs[VIEWS]
    Form form
    bint has_gates[2]      # in a tile without walls, and with them

cdef struct Target:  # a strip that arcs lead to
    const double* cells
    Py_ssize_t to_shares  # of costs, from a distance; unless the arcs have any form
    Strip own_shares
    bint has_walls, has_gates


cdef inline Py_ssize_t place_of(const Stencil* stencil, int view, Vector offset) noexcept nogil:
    cdef const Vector* strides = &stencil.strides[view]
    return (offset.on[LAYER] * strides.on[LAYER] + offset.on[ROW] * strides.on[ROW]
            + offset.on[COL] * strides.on[COL])


cdef inline inlined aim_at(
    Target* target, const double* cells, Form form, bint avx2
) noexcept nogil:
    target.cells = cells
    if form & PAYS_TARGET:
        strip_copy(target.own_shares.cell, cells + target.to_shares, avx2)


cdef inline inlined offer_by(
    const Arc* arc, Form form, const Target* target, Strip* offer, bint avx2
) noexcept nogil:
    """The distances that this arc would give to the strip; NaN where it is barred."""
    cdef const double* cells = target.cells
    cdef int32_t i
    if form == ANY_FORM:
        price_of_any(arc, cells, offer, avx2)
    elif form == PAYS_NOTHING:
        strip_fill(offer, arc.length, avx2)
    else:
        if form == PAYS_ORIGIN:
            strip_copy(offer.cell, cells + arc.origin + target.to_shares, avx2)
        else:
            strip_copy(offer.cell, target.own_shares.cell, avx2)
        if form == PAYS_BOTH:
            strip_add(offer, cells + arc.origin + target.to_shares, avx2)
        strip_scale(offer, arc.length, avx2)
    strip_add(offer, cells + arc.origin, avx2)
    if target.has_gates:
        for i in range(0, arc.gate_counts[target.has_walls], 2):
            strip_bar(offer, cells + arc.gates[i], cells + arc.gates[i + 1], avx2)


cdef inline inlined price_of_any(
    const Arc* arc, const double* cells, Strip* price, bint avx2
) noexcept nogil:
    cdef int32_t i
    if arc.paid_count == 0:
        strip_fill(price, 1, avx2)
    else:
        strip_copy(price.cell, cells + arc.paid[0], avx2)
    for i in range(1, arc.paid_count):
        strip_add(price, cells + arc.paid[i], avx2)
    if arc.lengths:
        strip_multiply(price, cells + arc.lengths, avx2)
    else:
        strip_scale(price, arc.length, avx2)


cdef inline bint make_stencil(
    Stencil* stencil, Board board, Grid box, Arena* arena
) noexcept nogil:
    """In the board's direction. False if memory ran out."""
    cdef const MoveTable* table = board.table
    cdef size_t most_arcs = 2 * table.count, most_planes = 2 + 2 * table.count
    cdef size_t move, most_gates = 2 + table.side_count + table.leg_count
    stencil.board, stencil.box, stencil.plane_count, stencil.arc_count = board, box, 0, 0
    stencil.planes = <Plane*>allocate(arena, most_planes * sizeof(Plane) + VIEWS * most_arcs * (
        sizeof(Arc) + most_gates * sizeof(int32_t)))
    if stencil.planes == NULL:
        return False
    stencil.arcs[UPRIGHT] = <Arc*>(stencil.planes + most_planes)
    stencil.arcs[TRANSPOSED] = stencil.arcs[UPRIGHT] + most_arcs
    lay_out_planes(stencil)
    cdef int32_t* gates = <int32_t*>(stencil.arcs[TRANSPOSED] + most_arcs)
    cdef const Way* ways
    cdef Vector offset
    cdef int way, way_count, view
    cdef bint exits
    for move in range(table.count):
        ways = &table.moves[move].ways[0]
        offset = table.moves[move].offset
        if not (offset.on[LAYER] or offset.on[ROW] or offset.on[COL]):
            continue
        way_count = 2 if ways[0].sides != ways[1].sides or ways[0].legs != ways[1].legs else 1
        for way in range(way_count):
            for view in range(VIEWS):
                stencil.arcs[view][stencil.arc_count] = arc_for(stencil, view, move, way, gates)
                gates += most_gates
            stencil.arc_count += 1
    stencil.form, exits = form_of(stencil), board.terrain.exits.data != NULL
    stencil.has_gates = [exits, exits or table.side_count > 0]
    return True


cdef inline Form form_of(const Stencil* stencil) noexcept nogil:
    cdef const Arc* arc = stencil.arcs[UPRIGHT]
    cdef int32_t i
    for i in range(stencil.arc_count):
        if arc[i].lengths or arc[i].paid_count > 2:
            return ANY_FORM
    if stencil.arc_count == 0 or arc.paid_count == 0:
        return PAYS_NOTHING
    if arc.paid_count == 2:
        return PAYS_BOTH
    return PAYS_TARGET if arc.paid[0] == stencil.plane_size else PAYS_ORIGIN


cdef inline void lay_out_planes(Stencil* stencil) noexcept nogil:
    """The padding after a line or a layer is also the padding before the next."""
    cdef Vector reach = stencil.board.table.reach
    cdef int32_t padding = max(reach.on[ROW], reach.on[COL], 1)
    cdef int32_t line = stencil.box.shape[COL] + (padding + BLOCK - 1) // BLOCK * BLOCK
    cdef int32_t layer = line * (stencil.box.shape[ROW] + padding)
    stencil.strides[UPRIGHT].on = [layer, line, 1]
    stencil.strides[TRANSPOSED].on = [layer, 1, line]
    stencil.first_cell = reach.on[LAYER] * layer + (padding + 1) * line
    stencil.plane_size = stencil.first_cell + (stencil.box.shape[LAYER] + reach.on[LAYER]) * layer


cdef inline bint has_uneven_lengths(const Board* board) noexcept nogil:
    cdef const MoveArray* lengths = &board.terrain.lengths
    return lengths.data != NULL and (
        lengths.strides[LAYER] or lengths.strides[ROW] or lengths.strides[COL])


cdef inline double same_length(const Board* board, size_t move) noexcept nogil:
    """From every cell, unless the lengths are uneven."""
    cdef const MoveArray* lengths = &board.terrain.lengths
    if lengths.data == NULL or has_uneven_lengths(board):
        return board.table.moves[move].length
    cdef double length = stored_cost(entries_for(lengths, move).data, <CostType>lengths.itemsize, 0)
    return length if is_usable(length) else NAN


cdef inline MoveArray entries_for(const MoveArray* array, size_t move) noexcept nogil:
    cdef MoveArray entries = array[0]
    entries.data += <Py_ssize_t>move * array.strides[AXES]
    return entries


cdef inline Arc arc_for(
    Stencil* stencil, int view, size_t move, int way, int32_t* gates
) noexcept nogil:
    cdef const Board* board = &stencil.board
    cdef const Move* made = &board.table.moves[move]
    cdef Arc arc
    arc.offset = shifted(in_first_layer(0, 0), made.offset, board.sign)
    arc.origin = -place_of(stencil, view, arc.offset)
    arc.length, arc.lengths, arc.paid_count, arc.gates = same_length(board, move), 0, 0, gates
    if has_uneven_lengths(board):
        arc.lengths = arc.origin + to_entry(
            stencil, view, &board.terrain.lengths, &board.table.legs[move], 0)
    if board.terrain.costs.type != NO_COSTS:
        add_payments(&arc, stencil, view, made.crossed)
    add_gates(&arc, stencil, view, move, made.ways[way])
    return arc


cdef inline void add_payments(
    Arc* arc, Stencil* stencil, int view, uint32_t crossed
) noexcept nogil:
    """In the order in which the board adds them."""
    cdef Shares shares = shares_of(&stencil.board.terrain.costs, crossed != 0)
    cdef bint is_forward = stencil.board.sign > 0
    cdef size_t side
    add_payment(arc, stencil, 0 if is_forward else arc.origin, shares.entered)
    add_payment(arc, stencil, arc.origin if is_forward else 0, shares.left)
    for side in range(stencil.board.table.side_count):
        if crossed >> side & 1:
            add_payment(arc, stencil, arc.origin + to_side(stencil, view, side), shares.crossed)


cdef inline void add_payment(
    Arc* arc, Stencil* stencil, int32_t place, double share
) noexcept nogil:
    cdef const Costs* costs = &stencil.board.terrain.costs
    cdef MoveArray values = contiguous(costs.data, costs.type, &stencil.board.terrain.grid)
    if share:
        arc.paid[arc.paid_count] = place + to_plane(stencil, values, share, 0)
        arc.paid_count += 1


cdef inline MoveArray contiguous(const void* data, int itemsize, const Grid* grid) noexcept nogil:
    """An array of the grid's shape, as one with the same entry for every move."""
    cdef MoveArray array
    cdef Py_ssize_t row = <Py_ssize_t>grid.shape[COL] * itemsize
    array.data, array.itemsize = <const char*>data, itemsize
    array.strides = [grid.shape[ROW] * row, row, itemsize, 0]
    return array


cdef inline void add_gates(
    Arc* arc, Stencil* stencil, int view, size_t move, Way way
) noexcept nogil:
    cdef const MoveTable* table = stencil.board.table
    cdef const MoveArray* exits = &stencil.board.terrain.exits
    cdef size_t i, count = 0
    if exits.data != NULL:
        arc.gates[0], count = arc.origin + to_entry(stencil, view, exits, &table.legs[move], 1), 1
        for i in range(table.leg_count):
            if way.legs >> i & 1:
                arc.gates[count] = arc.origin + to_entry(
                    stencil, view, exits, &table.legs[table.count + i], 1)
                count += 1
    arc.gate_counts[False] = count
    for i in range(table.side_count):
        if way.sides >> i & 1:
            arc.gates[count] = arc.origin + to_side(stencil, view, i)
            count += 1
    arc.gate_counts[True] = count
    arc.gates[count] = arc.origin


cdef inline int32_t to_side(const Stencil* stencil, int view, size_t side) noexcept nogil:
    cdef const MoveTable* table = stencil.board.table
    return stencil.board.sign * place_of(stencil, view, table.moves[table.count + side].offset)


cdef inline int32_t to_entry(
    Stencil* stencil, int view, const MoveArray* array, const Leg* leg, double least
) noexcept nogil:
    return (place_of(stencil, view, start_of(leg, stencil.board.sign))
            + to_plane(stencil, entries_for(array, leg.move), 1, least))


cdef inline int32_t to_plane(
    Stencil* stencil, MoveArray values, double scale, double least
) noexcept nogil:
    """From the distances to the plane of these values, which is added if it is new."""
    cdef Plane* plane = stencil.planes
    while plane < stencil.planes + stencil.plane_count and not (
            plane.values.data == values.data and plane.values.itemsize == values.itemsize
            and plane.scale == scale and plane.least == least
            and memcmp(plane.values.strides, values.strides, sizeof(values.strides)) == 0):
        plane += 1
    plane.values, plane.scale, plane.least = values, scale, least
    stencil.plane_count = max(stencil.plane_count, 1 + plane - stencil.planes)
    return (1 + plane - stencil.planes) * stencil.plane_size
