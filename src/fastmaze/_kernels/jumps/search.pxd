# Eight moves over even ground: jump point search (Harabor and Grastien).
#
# Among equally short routes there is always one that makes its diagonal moves as early as it can.
# Such a route turns only at the end of a wall beside it. So A* queues only those cells, and
# reaches each by a run of diagonal moves followed by a straight run.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport abs

from fastmaze._kernels.jumps.lines cimport (
    AVOID, CUT, IGNORE, Corners, Lines, is_open, lines_for, scan,
)
from fastmaze._kernels.model.grid cimport COL, Grid, Point, Route, cell_count, point_at
from fastmaze._kernels.model.moves cimport COMPASS, Move
from fastmaze._kernels.model.query cimport PATH, Query, cheapest_move
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.heap cimport Heap, heap_make_room, heap_pop, heap_push
from fastmaze._kernels.support.interrupt cimport fill_bytes, should_stop
from fastmaze._kernels.support.scratch cimport DISTANCES, ROUTE, STATES, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Status


cdef struct Node:
    double total  # in straight moves
    int32_t parent
    uint8_t move  # the one that arrived here
    uint8_t visited

cdef struct Jumps:
    Grid grid
    Lines rows, cols
    Corners corners
    Point goal
    double diagonal, limit
    Node* nodes     # one a cell
    uint8_t* known  # one bit a cell: whether its node is initialised
    Heap heap
    int32_t origin  # the cell being expanded
    Scratch* scratch
    Status status


cdef inline Status jump_search(const Query* query, Scratch* scratch, Route* route) noexcept nogil:
    cdef Jumps jumps
    cdef int32_t start = query.sources.at[0], goal = query.goals.at[0]
    cdef Status status = set_up(&jumps, query, scratch)
    if status != DONE:
        return status
    jumps.origin = start
    offer(&jumps, point_at(&jumps.grid, start), 0, 0)
    while jumps.heap.count and jumps.status == DONE:
        jumps.origin = heap_pop(&jumps.heap)
        if jumps.origin == goal:
            route.distance = jumps.nodes[goal].total * cheapest_move(query)
            if route.distance > query.limit:
                return NO_ROUTE
            return fill_in(&jumps, goal, route) if query.job == PATH else DONE
        if not jumps.nodes[jumps.origin].visited:
            jumps.nodes[jumps.origin].visited = True
            expand(&jumps, jumps.origin == start)
    return NO_ROUTE if jumps.status == DONE else jumps.status


cdef inline Status set_up(Jumps* jumps, const Query* query, Scratch* scratch) noexcept nogil:
    cdef uint64_t count = cell_count(&query.terrain.grid)
    cdef const Move* diagonal = &query.terrain.table.moves[4]
    jumps.grid = query.terrain.grid
    jumps.corners = AVOID if diagonal.needs_all else CUT if diagonal.needs_any else IGNORE
    jumps.goal = point_at(&jumps.grid, query.goals.at[0])
    jumps.diagonal = diagonal.length / query.terrain.table.shortest
    jumps.limit = 1.000001 * query.limit / cheapest_move(query)  # more than a key is rounded up
    jumps.nodes = <Node*>reserve(scratch, DISTANCES, count * sizeof(Node))
    jumps.known = <uint8_t*>reserve(scratch, STATES, count // 8 + 1)
    jumps.heap = Heap(NULL, 0, 0)
    jumps.scratch = scratch
    if jumps.nodes == NULL or jumps.known == NULL:
        return NO_MEMORY
    jumps.status = lines_for(query, &jumps.rows, &jumps.cols, scratch)
    if jumps.status == DONE:
        jumps.status = fill_bytes(jumps.known, 0, <size_t>count // 8 + 1, scratch)
    return jumps.status


cdef inline void expand(Jumps* jumps, bint is_start) noexcept nogil:
    cdef Point here = point_at(&jumps.grid, jumps.origin)
    cdef double total = jumps.nodes[jumps.origin].total
    cdef int side, move = jumps.nodes[jumps.origin].move
    cdef unsigned moves = 0xFF if is_start else onward_moves(jumps, here, move)
    for side in range(4):
        if moves >> side & 1:
            run_straight(jumps, here, total, side)
        if moves >> 4 + side & 1:
            run_diagonally(jumps, here, total, side)


cdef inline unsigned onward_moves(const Jumps* jumps, Point here, int move) noexcept nogil:
    """A bit for each move that a route need try after it arrives by `move`."""
    cdef int turn, side
    cdef unsigned moves = 1 << move
    if move >= 4:
        return moves | 1 << move % 4 | 1 << (move + 1) % 4 | turns_from_diagonal(jumps, here, move)
    for turn in range(1, 4, 2):
        side = (move + turn) % 4
        if jumps.corners != AVOID:
            moves |= (not open_at(jumps, moved(here, side))) << diagonal_between(move, side)
        elif not open_at(jumps, moved(moved(here, side), (move + 2) % 4)):
            moves |= open_at(jumps, moved(here, side)) * (
                1 << side | 1 << diagonal_between(move, side))
    return moves


cdef inline unsigned turns_from_diagonal(const Jumps* jumps, Point here, int move) noexcept nogil:
    """The diagonals that lead round a wall whose corner `move` has just cut."""
    cdef int left = 4 + (move + 3) % 4, right = 4 + (move + 1) % 4
    cdef bint to_left = open_at(jumps, moved(here, left)) > open_at(jumps, moved(here, left - 4))
    cdef bint to_right = (
        open_at(jumps, moved(here, right)) > open_at(jumps, moved(here, (move + 2) % 4)))
    return to_left << left | to_right << right


cdef inline int diagonal_between(int move, int side) noexcept nogil:
    return 4 + (move if side == (move + 1) % 4 else side)


cdef inline Point moved(Point here, int move) noexcept nogil:
    return Point(here.row + COMPASS[move][0], here.col + COMPASS[move][1])


cdef inline bint open_at(const Jumps* jumps, Point point) noexcept nogil:
    return is_open(&jumps.rows, point.row, point.col)


cdef inline void run_diagonally(Jumps* jumps, Point here, double total, int move) noexcept nogil:
    """Between `move` and the next straight move."""
    cdef int side = (move + 1) % 4
    while jumps.status == DONE and open_at(jumps, moved(here, 4 + move)) & (
            open_at(jumps, moved(here, move)) + open_at(jumps, moved(here, side))
            >= <int>jumps.corners):
        here = moved(here, 4 + move)
        total += jumps.diagonal
        if (here.row == jumps.goal.row and here.col == jumps.goal.col) or (
                jumps.corners != AVOID and turns_from_diagonal(jumps, here, 4 + move)):
            offer(jumps, here, total, 4 + move)
            return
        run_straight(jumps, here, total, move)
        run_straight(jumps, here, total, side)


cdef inline inlined run_straight(Jumps* jumps, Point here, double total, int move) noexcept nogil:
    cdef Point end = here, goal = jumps.goal
    cdef bint found
    if move == 0:
        found = run(&jumps.rows, jumps.corners, here.row, &end.col, 1, goal.row, goal.col)
    elif move == 1:
        found = run(&jumps.cols, jumps.corners, here.col, &end.row, 1, goal.col, goal.row)
    elif move == 2:
        found = run(&jumps.rows, jumps.corners, here.row, &end.col, -1, goal.row, goal.col)
    else:
        found = run(&jumps.cols, jumps.corners, here.col, &end.row, -1, goal.col, goal.row)
    cdef int32_t length = abs(end.row - here.row) + abs(end.col - here.col)
    if found:
        offer(jumps, end, total + length, move)
    if jumps.status == DONE and should_stop(jumps.scratch, 8 + length // 16):
        jumps.status = INTERRUPTED


cdef inline bint run(
    const Lines* lines, Corners corners, int32_t line, int32_t* place, int sign,
    int32_t goal_line, int32_t goal,
) noexcept nogil:
    """Move `place` on to the next jump point or the goal. False if a wall comes first."""
    cdef int32_t first = place[0]
    cdef bint found = scan(lines, line, place, sign, corners)
    if line == goal_line and sign * first < sign * goal < sign * place[0]:
        place[0] = goal
        return True
    place[0] -= sign * (corners != AVOID)
    return found


cdef inline void offer(Jumps* jumps, Point point, double total, int move) noexcept nogil:
    """Queue `point`, if this is the best route to it so far."""
    cdef int32_t cell = point.row * jumps.grid.shape[COL] + point.col
    cdef Node* node = &jumps.nodes[cell]
    if jumps.known[cell >> 3] >> (cell & 7) & 1 and (node.visited or node.total <= total):
        return
    cdef int32_t rows = abs(point.row - jumps.goal.row), cols = abs(point.col - jumps.goal.col)
    cdef double key = total + (abs(rows - cols) + jumps.diagonal * min(rows, cols))
    if key > jumps.limit or jumps.status != DONE:
        return
    if not heap_make_room(&jumps.heap, 1, jumps.scratch):
        jumps.status = NO_MEMORY
        return
    jumps.known[cell >> 3] |= 1 << (cell & 7)
    node[0] = Node(total, jumps.origin, <uint8_t>move, False)
    heap_push(&jumps.heap, key, cell)


cdef inline Status fill_in(const Jumps* jumps, int32_t goal, Route* route) noexcept nogil:
    """Trace back, with every cell between two jump points: the straight run, then the diagonal."""
    # No move is shorter than 1, so there is room; the route is written at the end of it.
    cdef size_t room = <size_t>jumps.nodes[goal].total + 2
    cdef int32_t* cells = <int32_t*>reserve(jumps.scratch, ROUTE, 4 * <uint64_t>room)
    if cells == NULL:
        return NO_MEMORY
    cdef Point target, here = jumps.goal
    cdef int32_t rows, cols, cell = goal
    cdef size_t place = room - 1
    cells[place] = goal
    while jumps.nodes[cell].parent != cell:
        cell = jumps.nodes[cell].parent
        target = point_at(&jumps.grid, cell)
        while here.row != target.row or here.col != target.col:
            rows, cols = abs(target.row - here.row), abs(target.col - here.col)
            if rows >= cols:
                here.row += 1 if target.row > here.row else -1
            if cols >= rows:
                here.col += 1 if target.col > here.col else -1
            place -= 1
            cells[place] = here.row * jumps.grid.shape[COL] + here.col
    route.cells = cells + place
    route.length = room - place
    return DONE
