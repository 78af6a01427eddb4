# Jump point search (Harabor and Grastien, 2011), for eight moves where all cells cost the same.
#
# Among equally short routes there is always a canonical one, which makes its diagonal moves as
# early as it can. Such a route turns only at the end of a wall beside it. So A* queues only those
# cells, the jump points, and reaches each by a run of diagonal moves followed by a straight run.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport abs

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.containers.heap cimport Heap, heap_make_room, heap_pop, heap_push, new_heap
from fastmaze._kernels.domain.answer cimport Route, reserve_route
from fastmaze._kernels.domain.grid cimport (
    COL, LAYER, ROW, Grid, Point, cell_count, cell_t, point_at,
)
from fastmaze._kernels.domain.lines cimport Lines, is_open, lines_for
from fastmaze._kernels.domain.moves cimport COMPASS, EIGHT_MOVES, Move
from fastmaze._kernels.domain.query cimport PATH, Terrain, cheapest_move
from fastmaze._kernels.search.jps.pruning cimport AVOID, CUT, IGNORE, Corners
from fastmaze._kernels.search.jps.scan cimport scan
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, OUT_OF_RANGE, fill_bytes, should_stop,
)


cdef struct Node:
    double distance  # in straight moves
    cell_t parent
    uint8_t move  # the one that arrived here
    uint8_t visited

cdef struct Search:
    Grid grid
    Lines rows, cols
    Corners corners
    Point goal
    double diagonal, limit
    Node* nodes     # one a cell
    uint8_t* known  # one bit a cell: whether its node is initialised
    Heap heap
    cell_t expanding  # the cell being expanded
    Context* context
    Status status


cdef bint suits_jps(const Query* query) noexcept nogil:
    cdef const Terrain* terrain = &query.terrain
    # Its pruning needs a diagonal to be clearly longer than one straight move and shorter than two.
    # On a single row or column, the rim of its lines would outweigh the grid.
    return (terrain.table.pattern == EIGHT_MOVES and terrain.grid.shape[LAYER] == 1
            and 1.01 < terrain.table.longest / terrain.table.shortest < 1.99
            and min(terrain.grid.shape[ROW], terrain.grid.shape[COL]) > 1)


cdef Status jps_search(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef Route* route = &answer.route
    cdef Search search
    cdef cell_t start = query.sources.at[0], goal = query.goals.at[0]
    cdef Status status = set_up(&search, query, context)
    if status != DONE:
        return status
    search.expanding = start
    relax(&search, point_at(&search.grid, start), 0, 0)
    while search.heap.count and search.status == DONE:
        search.expanding = heap_pop(&search.heap)
        if search.expanding == goal:
            route.distance = search.nodes[goal].distance * cheapest_move(query)
            if route.distance > query.limit:
                return OUT_OF_RANGE
            return fill_in(&search, goal, route) if query.job == PATH else DONE
        if not search.nodes[search.expanding].visited:
            search.nodes[search.expanding].visited = True
            expand(&search, search.expanding == start)
    return OUT_OF_RANGE if search.status == DONE else search.status


cdef inline Status set_up(Search* search, const Query* query, Context* context) noexcept nogil:
    cdef uint64_t count = cell_count(&query.terrain.grid)
    cdef const Move* diagonal = &query.terrain.table.moves[4]
    search.grid = query.terrain.grid
    search.corners = AVOID if diagonal.needs_all else CUT if diagonal.needs_any else IGNORE
    search.goal = point_at(&search.grid, query.goals.at[0])
    search.diagonal = diagonal.length / query.terrain.table.shortest
    search.limit = 1.000001 * query.limit / cheapest_move(query)  # more than a key is rounded up
    search.nodes = <Node*>allocate(&context.arena, count * sizeof(Node))
    search.known = <uint8_t*>allocate(&context.arena, count // 8 + 1)
    search.heap = new_heap(&context.arena)
    search.context = context
    if search.nodes == NULL or search.known == NULL:
        return NO_MEMORY
    search.status = lines_for(query, &search.rows, &search.cols, context)
    if search.status == DONE:
        search.status = fill_bytes(search.known, 0, <size_t>count // 8 + 1, context)
    return search.status


cdef inline void expand(Search* search, bint is_start) noexcept nogil:
    cdef Point here = point_at(&search.grid, search.expanding)
    cdef double distance = search.nodes[search.expanding].distance
    cdef int side, move = search.nodes[search.expanding].move
    cdef unsigned moves = 0xFF if is_start else onward_moves(search, here, move)
    for side in range(4):
        if moves >> side & 1:
            run_straight(search, here, distance, side)
        if moves >> 4 + side & 1:
            run_diagonally(search, here, distance, side)


cdef inline unsigned onward_moves(const Search* search, Point here, int move) noexcept nogil:
    """A bit for each move that a route need try after it arrives by `move`."""
    cdef int turn, side
    cdef unsigned moves = 1 << move
    if move >= 4:
        return moves | 1 << move % 4 | 1 << (move + 1) % 4 | turns_from_diagonal(search, here, move)
    for turn in range(1, 4, 2):
        side = (move + turn) % 4
        if search.corners != AVOID:
            moves |= (not open_at(search, moved(here, side))) << diagonal_between(move, side)
        elif not open_at(search, moved(moved(here, side), (move + 2) % 4)):
            moves |= open_at(search, moved(here, side)) * (
                1 << side | 1 << diagonal_between(move, side))
    return moves


cdef inline unsigned turns_from_diagonal(const Search* search, Point here, int move) noexcept nogil:
    """The diagonals that lead round a wall whose corner `move` has just cut."""
    cdef int left = 4 + (move + 3) % 4, right = 4 + (move + 1) % 4
    cdef bint to_left = open_at(search, moved(here, left)) > open_at(search, moved(here, left - 4))
    cdef bint to_right = (
        open_at(search, moved(here, right)) > open_at(search, moved(here, (move + 2) % 4)))
    return to_left << left | to_right << right


cdef inline int diagonal_between(int move, int side) noexcept nogil:
    return 4 + (move if side == (move + 1) % 4 else side)


cdef inline Point moved(Point here, int move) noexcept nogil:
    return Point(here.row + COMPASS[move][0], here.col + COMPASS[move][1])


cdef inline bint open_at(const Search* search, Point point) noexcept nogil:
    return is_open(&search.rows, point.row, point.col)


cdef inline void run_diagonally(
    Search* search, Point here, double distance, int move
) noexcept nogil:
    """Between `move` and the next straight move."""
    cdef int side = (move + 1) % 4
    while search.status == DONE and open_at(search, moved(here, 4 + move)) & (
            open_at(search, moved(here, move)) + open_at(search, moved(here, side))
            >= <int>search.corners):
        here = moved(here, 4 + move)
        distance += search.diagonal
        if (here.row == search.goal.row and here.col == search.goal.col) or (
                search.corners != AVOID and turns_from_diagonal(search, here, 4 + move)):
            relax(search, here, distance, 4 + move)
            return
        run_straight(search, here, distance, move)
        run_straight(search, here, distance, side)


cdef inline inlined run_straight(
    Search* search, Point here, double distance, int move
) noexcept nogil:
    cdef Point end = here, goal = search.goal
    cdef bint found
    if move == 0:
        found = run(&search.rows, search.corners, here.row, &end.col, 1, goal.row, goal.col)
    elif move == 1:
        found = run(&search.cols, search.corners, here.col, &end.row, 1, goal.col, goal.row)
    elif move == 2:
        found = run(&search.rows, search.corners, here.row, &end.col, -1, goal.row, goal.col)
    else:
        found = run(&search.cols, search.corners, here.col, &end.row, -1, goal.col, goal.row)
    cdef int32_t length = abs(end.row - here.row) + abs(end.col - here.col)
    if found:
        relax(search, end, distance + length, move)
    if search.status == DONE and should_stop(search.context, 8 + length // 16):
        search.status = INTERRUPTED


cdef inline bint run(
    const Lines* lines, Corners corners, int32_t line, int32_t* along, int sign, int32_t goal_line,
    int32_t goal,
) noexcept nogil:
    """Move `along` on to the next jump point or the goal. False if a wall comes first."""
    cdef int32_t first = along[0]
    cdef bint found = scan(lines, line, along, sign, corners)
    if line == goal_line and sign * first < sign * goal < sign * along[0]:
        along[0] = goal
        return True
    along[0] -= sign * (corners != AVOID)
    return found


cdef inline void relax(Search* search, Point point, double distance, int move) noexcept nogil:
    """Queue `point`, if this is the best route to it so far."""
    cdef cell_t cell = point.row * search.grid.shape[COL] + point.col
    cdef Node* node = &search.nodes[cell]
    if search.known[cell >> 3] >> (cell & 7) & 1 and (node.visited or node.distance <= distance):
        return
    cdef int32_t rows = abs(point.row - search.goal.row), cols = abs(point.col - search.goal.col)
    cdef double key = distance + (abs(rows - cols) + search.diagonal * min(rows, cols))
    if key > search.limit or search.status != DONE:
        return
    if not heap_make_room(&search.heap, 1):
        search.status = NO_MEMORY
        return
    search.known[cell >> 3] |= 1 << (cell & 7)
    node[0] = Node(distance, search.expanding, <uint8_t>move, False)
    heap_push(&search.heap, key, cell)


cdef inline Status fill_in(const Search* search, cell_t goal, Route* route) noexcept nogil:
    """Trace back, with every cell between two jump points: the straight run, then the diagonal."""
    # No move is shorter than 1, so there is room; the route is written at the end of it.
    cdef size_t room = <size_t>search.nodes[goal].distance + 2
    if not reserve_route(route, room, &search.context.arena):
        return NO_MEMORY
    cdef cell_t* cells = route.cells
    cdef Point target, here = search.goal
    cdef int32_t rows, cols
    cdef cell_t cell = goal
    cdef size_t first = room - 1
    cells[first] = goal
    while search.nodes[cell].parent != cell:
        cell = search.nodes[cell].parent
        target = point_at(&search.grid, cell)
        while here.row != target.row or here.col != target.col:
            rows, cols = abs(target.row - here.row), abs(target.col - here.col)
            if rows >= cols:
                here.row += 1 if target.row > here.row else -1
            if cols >= rows:
                here.col += 1 if target.col > here.col else -1
            first -= 1
            cells[first] = here.row * search.grid.shape[COL] + here.col
    route.cells = cells + first
    route.length = room - first
    return DONE
