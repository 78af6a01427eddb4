# The board's moves and links from a cell as one list, for code that is not in a hot loop. The list
# lasts until the board is asked about another cell.

from libc.stdint cimport int32_t

from fastmaze._kernels.domain.board cimport Board, links_from, move_cost, steps_from
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.domain.query cimport Links


cdef struct Departures:  # the moves, and then the links
    const Board* board
    cell_t cell
    const int32_t* steps
    Links links
    size_t count


cdef inline Departures departures_from(const Board* board, cell_t cell) noexcept nogil:
    cdef Links links = links_from(board, cell)
    return Departures(
        board=board, cell=cell, steps=steps_from(board, cell), links=links,
        count=board.table.count + links.count)


cdef inline cell_t target_of(const Departures* departures, size_t i) noexcept nogil:
    """The cell itself, if the move is forbidden."""
    cdef size_t moves = departures.board.table.count
    if i < moves:
        return departures.cell + departures.steps[i]
    return departures.links.at[i - moves].other


cdef inline double price_of(const Departures* departures, size_t i) noexcept nogil:
    cdef size_t moves = departures.board.table.count
    if i < moves:
        return move_cost(departures.board, departures.cell, i, target_of(departures, i))
    return departures.links.at[i - moves].cost
