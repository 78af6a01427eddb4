# Eight moves without costs or cut corners: jump point search (Harabor and Grastien).
#
# Among equally short routes there is always one that makes its diagonal moves as early as it can.
# Such a route turns from a straight run only where a wall beside it has just ended. So A* queues
# only those cells, and reaches each by a run of diagonal moves followed by a straight run.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport abs

from fastmaze._kernels.bits cimport inlined
from fastmaze._kernels.estimate cimport octile
from fastmaze._kernels.heap cimport Heap, heap_make_room, heap_pop, heap_push
from fastmaze._kernels.interrupt cimport fill_bytes, should_stop
from fastmaze._kernels.lines cimport Lines, is_open, pack_by_columns, pack_by_rows, scan
from fastmaze._kernels.query cimport Query, max_total
from fastmaze._kernels.rules cimport COMPASS
from fastmaze._kernels.scratch cimport DISTANCES, POINTS, STATES, Scratch, reserve
from fastmaze._kernels.types cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Grid, Point, Route, Status, cell_at, cell_count,
    point_at,
)


cdef struct Node:
    double total
    int32_t parent
    uint8_t move  # the straight move that arrived here
    uint8_t visited

cdef struct Jumps:
    Grid grid
    Lines rows, cols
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
    cdef Status status = prepare(&jumps, query, scratch)
    if status != DONE:
        return status
    jumps.origin = start
    offer(&jumps, point_at(&jumps.grid, start), 0, 0)
    while jumps.heap.count and jumps.status == DONE:
        jumps.origin = heap_pop(&jumps.heap)
        if jumps.origin == goal:
            route.distance = jumps.nodes[goal].total
            return fill_in(&jumps, goal, route) if query.wants_path else DONE
        if not jumps.nodes[jumps.origin].visited:
            jumps.nodes[jumps.origin].visited = True
            expand(&jumps, jumps.origin == start)
    return NO_ROUTE if jumps.status == DONE else jumps.status


cdef inline Status prepare(Jumps* jumps, const Query* query, Scratch* scratch) noexcept nogil:
    cdef uint64_t count = cell_count(&query.terrain.grid)
    jumps.grid = query.terrain.grid
    jumps.goal = point_at(&jumps.grid, query.goals.at[0])
    jumps.diagonal = query.terrain.rules.diagonal
    jumps.limit = max_total(query)
    jumps.nodes = <Node*>reserve(scratch, DISTANCES, count * sizeof(Node))
    jumps.known = <uint8_t*>reserve(scratch, STATES, count // 8 + 1)
    jumps.heap = Heap(NULL, 0, 0)
    jumps.scratch = scratch
    if jumps.nodes == NULL or jumps.known == NULL:
        return NO_MEMORY
    jumps.status = pack_by_rows(&jumps.grid, &jumps.rows, scratch)
    if jumps.status == DONE:
        jumps.status = pack_by_columns(&jumps.grid, &jumps.cols, scratch)
    if jumps.status == DONE:
        jumps.status = fill_bytes(jumps.known, 0, <size_t>count // 8 + 1, scratch)
    return jumps.status


cdef inline void expand(Jumps* jumps, bint is_start) noexcept nogil:
    cdef Point here = point_at(&jumps.grid, jumps.origin)
    cdef double total = jumps.nodes[jumps.origin].total
    cdef int turn, side, move = jumps.nodes[jumps.origin].move
    cdef int32_t row, col
    if is_start:
        for move in range(4):
            run_straight(jumps, here, total, move)
            run_diagonally(jumps, here, total, move, (move + 1) % 4)
        return
    run_straight(jumps, here, total, move)
    for turn in range(1, 4, 2):
        side = (move + turn) % 4
        row, col = here.row + COMPASS[side][0], here.col + COMPASS[side][1]
        if (is_open(&jumps.rows, row, col)
                and not is_open(&jumps.rows, row - COMPASS[move][0], col - COMPASS[move][1])):
            run_straight(jumps, here, total, side)
            run_diagonally(jumps, here, total, move, side)


cdef inline void run_diagonally(
    Jumps* jumps, Point here, double total, int move, int side
) noexcept nogil:
    cdef int32_t drow = COMPASS[move][0] + COMPASS[side][0]
    cdef int32_t dcol = COMPASS[move][1] + COMPASS[side][1]
    while (jumps.status == DONE and is_open(&jumps.rows, here.row + drow, here.col)
           & is_open(&jumps.rows, here.row, here.col + dcol)
           & is_open(&jumps.rows, here.row + drow, here.col + dcol)):
        here = Point(here.row + drow, here.col + dcol)
        total += jumps.diagonal
        if here.row == jumps.goal.row and here.col == jumps.goal.col:
            offer(jumps, here, total, move)
            return
        run_straight(jumps, here, total, move)
        run_straight(jumps, here, total, side)


cdef inline inlined run_straight(Jumps* jumps, Point here, double total, int move) noexcept nogil:
    cdef Point end = here, goal = jumps.goal
    cdef bint found
    if move == 0:
        found = run(&jumps.rows, here.row, &end.col, 1, goal.row, goal.col)
    elif move == 1:
        found = run(&jumps.cols, here.col, &end.row, 1, goal.col, goal.row)
    elif move == 2:
        found = run(&jumps.rows, here.row, &end.col, -1, goal.row, goal.col)
    else:
        found = run(&jumps.cols, here.col, &end.row, -1, goal.col, goal.row)
    cdef int32_t length = abs(end.row - here.row) + abs(end.col - here.col)
    if found:
        offer(jumps, end, total + length, move)
    if jumps.status == DONE and should_stop(jumps.scratch, 8 + length // 16):
        jumps.status = INTERRUPTED


cdef inline bint run(
    const Lines* lines, int32_t line, int32_t* place, int sign, int32_t goal_line, int32_t goal
) noexcept nogil:
    """Like `scan`, but also stops at the goal."""
    cdef int32_t first = place[0]
    cdef bint found = scan(lines, line, place, sign)
    if line == goal_line and sign * first < sign * goal < sign * place[0]:
        place[0] = goal
        return True
    return found


cdef inline void offer(Jumps* jumps, Point point, double total, int move) noexcept nogil:
    """Queue `point`, if this is the best route to it so far."""
    cdef int32_t cell = cell_at(&jumps.grid, point)
    cdef Node* node = &jumps.nodes[cell]
    if jumps.known[cell >> 3] >> (cell & 7) & 1 and (node.visited or node.total <= total):
        return
    cdef double key = total + octile(
        abs(point.row - jumps.goal.row), abs(point.col - jumps.goal.col), jumps.diagonal)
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
    cdef size_t room = <size_t>route.distance + 2
    cdef Point* points = <Point*>reserve(jumps.scratch, POINTS, <uint64_t>room * sizeof(Point))
    if points == NULL:
        return NO_MEMORY
    cdef Point target, here = jumps.goal
    cdef int32_t rows, cols, cell = goal
    cdef size_t place = room - 1
    points[place] = here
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
            points[place] = here
    route.points = points + place
    route.length = room - place
    return DONE
