# Groups pairs by a shared end: a counting sort, with the ends in a hash table (linear probing).
# A pair joins the row of its start or of its goal, whichever more pairs have.

from libc.stdint cimport UINT32_MAX, uint32_t, uint64_t
from libc.string cimport memcmp

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, fill_bytes, should_stop_at,
)


cdef struct Slot:  # all zeros is an empty one
    uint32_t key  # twice the cell, plus 1 for a goal
    uint32_t uses
    Row* row      # NULL until a pair joins it

cdef struct Table:
    Slot* slots
    int bits  # there are 2 ** bits slots, of which at most half are used


cdef Status group_pairs(
    Cells starts, Cells goals, size_t cell_count, Groups* groups, Context* context
) noexcept nogil:
    if is_one_cell(starts) or is_one_cell(goals):  # the usual case, which needs no table
        make_one_row(starts, goals, groups)
        return DONE
    cdef Table table = Table(NULL, 1)
    cdef size_t i, count = starts.count
    while <uint64_t>1 << table.bits < 4 * <uint64_t>min(count, cell_count):
        table.bits += 1
    cdef uint64_t size = <uint64_t>sizeof(Slot) << table.bits
    table.slots = <Slot*>allocate(&context.arena, size)
    cdef Slot** slots = <Slot**>allocate(&context.arena, 2 * <uint64_t>count * sizeof(Slot*))
    if table.slots == NULL or slots == NULL:
        return NO_MEMORY
    if (fill_bytes(table.slots, 0, <size_t>size, context) != DONE
            or count_uses(table, starts, False, slots, context) != DONE
            or count_uses(table, goals, True, slots + count, context) != DONE):
        return INTERRUPTED
    groups.row_count = 0
    for i in range(count):
        if slots[count + i].uses > slots[i].uses:
            slots[i] = slots[count + i]
        join_row(slots[i], groups)
        if should_stop_at(context, i):
            return INTERRUPTED
    cdef Row* row
    cdef size_t index, filled = 0
    for i in range(count):
        row = slots[i].row
        if row.others.at == NULL:
            filled, row.others = filled + row.others.count, Cells(groups.others + filled, 0)
        index = row.others.at - groups.others + row.others.count
        groups.others[index], groups.pairs[index] = starts.at[i] if row.backward else goals.at[i], i
        row.others.count += 1
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE


cdef inline bint is_one_cell(Cells cells) noexcept nogil:
    return cells.count > 0 and memcmp(cells.at, cells.at + 1, 4 * (cells.count - 1)) == 0


cdef inline void make_one_row(Cells starts, Cells goals, Groups* groups) noexcept nogil:
    cdef bint backward = not is_one_cell(starts)
    cdef const cell_t* others = starts.at if backward else goals.at
    cdef size_t i
    groups.row_count, groups.rows[0] = 1, Row(
        goals.at[0] if backward else starts.at[0], backward, Cells(groups.others, starts.count))
    for i in range(starts.count):
        groups.others[i], groups.pairs[i] = others[i], i


cdef inline Status count_uses(
    Table table, Cells cells, bint are_goals, Slot** slots, Context* context
) noexcept nogil:
    """And note the slot of each cell."""
    cdef size_t i
    for i in range(cells.count):
        slots[i] = slot_of(table, 2 * <uint32_t>cells.at[i] + are_goals)
        slots[i].uses += slots[i].uses < UINT32_MAX
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE


cdef inline Slot* slot_of(Table table, uint32_t key) noexcept nogil:
    cdef size_t mask = (<size_t>1 << table.bits) - 1
    cdef size_t index = <size_t>((key * 0x9E3779B97F4A7C15ULL) >> (64 - table.bits))  # Fibonacci
    while table.slots[index].uses and table.slots[index].key != key:
        index = (index + 1) & mask
    table.slots[index].key = key
    return table.slots + index


cdef inline void join_row(Slot* shared, Groups* groups) noexcept nogil:
    if shared.row == NULL:
        shared.row = groups.rows + groups.row_count
        shared.row[0] = Row(shared.key // 2, shared.key % 2, Cells(NULL, 0))
        groups.row_count += 1
    shared.row.others.count += 1
