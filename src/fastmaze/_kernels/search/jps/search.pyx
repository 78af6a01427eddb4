# Jump point search (Harabor and Grastien, 2011), for eight moves where all cells cost the same.
#
# It is A* along the canonical routes of pruning.pxd. It queues only the cells where those may turn,
# the jump points, and reaches each by a run of diagonal moves followed by a straight run.
#
# The queue orders them only roughly. So a jump point may be reached again by a shorter route, and
# the search goes on until no bucket can hold a shorter route to the goal.

from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport abs

from fastmaze._kernels.containers.arena cimport Block, allocate, grow, new_block
from fastmaze._kernels.domain.answer cimport Route, reserve_route
from fastmaze._kernels.domain.grid cimport (
    COL, LAYER, ROW, Grid, Point, cell_count, cell_t, point_at,
)
from fastmaze._kernels.domain.lines cimport Lines, bits_from, lines_for
from fastmaze._kernels.domain.moves cimport COMPASS, EIGHT_MOVES, MoveTable
from fastmaze._kernels.domain.query cimport PATH, Terrain, cheapest_move, loose_limit, max_steps
from fastmaze._kernels.search.jps.pruning cimport (
    AVOID, NO_MOVE, Corners, Pruning, corners_of, plus_rounding, tabulate_pruning,
)
from fastmaze._kernels.search.jps.queue cimport (
    JumpPoint, JumpQueue, jump_pop, jump_push, open_jump_queue,
)
from fastmaze._kernels.search.jps.scan cimport SCANNED, scan
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport (
    CHUNK, DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, OUT_OF_RANGE, fill_bytes, should_stop,
)
from fastmaze._kernels.support.pack cimport for_avx2


cdef enum:
    BUCKETS_PER_MOVE = 2   # with fewer, more jump points are expanded twice
    LAST_BUCKET = 1023     # past the current one; a later point waits there and is queued again
    DETOUR_DIAGONALS = 16  # then a run that no longer heads for the goal is queued
    MOST_KINGS_STEPS = 1 << 19  # with more, what is added to a diagonal is lost in rounding

cdef struct Node:  # a route to a jump point; lengths are in straight moves
    double distance
    double key  # with the estimate of the rest; infinite once there is a shorter route
    int32_t row, col
    int32_t parent

cdef struct Search:
    Lines rows, cols
    int64_t width
    Corners corners
    const Pruning* pruning
    Point goal
    int64_t goal_in_rows, goal_in_cols
    double diagonal
    double bound  # no route with a greater key is wanted
    Node* nodes
    int32_t node_count, node_room
    Block* block        # of the nodes
    int32_t expanding   # the node whose runs are being made
    int32_t best        # the goal's node, or -1
    int32_t* node_of    # each cell
    uint8_t* known      # one bit a cell: whether `node_of` is set
    JumpQueue queue
    size_t work
    bint out_of_memory

cdef Pruning prunings[AVOID + 1]
cdef uint8_t neighbours[512]  # the open ones, by three rows of three bits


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
    cdef Status status = set_up(&search, query, context)
    if status != DONE:
        return status
    if search.corners == AVOID and not has_open_square(&search.rows, &query.terrain.grid):
        return GAVE_UP
    cdef Point start = point_at(&query.terrain.grid, query.sources.at[0])
    search.queue.current = <int64_t>(BUCKETS_PER_MOVE * estimate(&search, start))
    relax(&search, start, 0, NO_MOVE)
    while is_running(&search):
        search.work = 0
        if context.avx2:
            advance_avx2(&search)
        else:
            advance(&search)
        if should_stop(context, search.work):
            return INTERRUPTED
    if search.out_of_memory:
        return NO_MEMORY
    if search.best < 0:
        return OUT_OF_RANGE
    route.distance = search.nodes[search.best].distance * cheapest_move(query)
    if route.distance > query.limit:
        return OUT_OF_RANGE
    return fill_in(&search, route, context) if query.job == PATH else DONE


cdef bint suits_kings_jps(const Query* query) noexcept nogil:
    cdef const Grid* grid = &query.terrain.grid
    return query.terrain.table.pattern == EIGHT_MOVES and min(grid.shape[ROW], grid.shape[COL]) > 1


cdef Status kings_distance(const Query* query, Answer* answer, Context* context) noexcept nogil:
    """The pruning needs a diagonal to be longer. It is made so by so little that the shortest route
    still has the fewest steps."""
    cdef Query nearly = query[0]
    cdef MoveTable table = query.terrain.table[0]
    table.shortest, table.longest, nearly.least_cost = 1, 1 + 0.5 / MOST_KINGS_STEPS, 1
    nearly.terrain.table, nearly.limit = &table, max_steps(query) + 0.5
    cdef Status status = jps_search(&nearly, answer, context)
    if status == OUT_OF_RANGE and MOST_KINGS_STEPS < max_steps(query) < INT32_MAX:
        return GAVE_UP
    if status != DONE:
        return status
    if answer.route.distance > MOST_KINGS_STEPS:
        return GAVE_UP
    answer.route.distance = <int32_t>answer.route.distance * cheapest_move(query)
    return DONE


cdef inline Status set_up(Search* search, const Query* query, Context* context) noexcept nogil:
    cdef const MoveTable* table = query.terrain.table
    cdef uint64_t count = cell_count(&query.terrain.grid)
    search.width, search.corners = query.terrain.grid.shape[COL], corners_of(table)
    search.pruning = &prunings[<int>search.corners]
    search.goal = point_at(&query.terrain.grid, query.goals.at[0])
    search.diagonal = table.longest / table.shortest
    search.bound = min(loose_limit(query) / cheapest_move(query), 1e300)  # so that it is finite
    search.node_of = <int32_t*>allocate(&context.arena, 4 * count)
    search.known = <uint8_t*>allocate(&context.arena, count // 8 + 1)
    search.block, search.out_of_memory = new_block(&context.arena, 0), False
    search.node_count, search.node_room, search.expanding, search.best = 0, 0, -1, -1
    if search.node_of == NULL or search.known == NULL:
        return NO_MEMORY
    cdef Status status = lines_for(query, &search.rows, &search.cols, context)
    if status != DONE:
        return status
    search.goal_in_rows = search.goal.row * search.rows.stride + search.goal.col
    search.goal_in_cols = search.goal.col * search.cols.stride + search.goal.row
    status = fill_bytes(search.known, 0, <size_t>count // 8 + 1, context)
    return open_jump_queue(&search.queue, LAST_BUCKET, context) if status == DONE else status


cdef inline bint has_open_square(const Lines* rows, const Grid* grid) noexcept nogil:
    """Of 2x2 cells. Without one, as in most mazes, no diagonal move can avoid corners."""
    cdef int64_t bit = 0
    cdef uint64_t pairs
    while bit < (grid.shape[ROW] - 1) * rows.stride:
        pairs = bits_from(rows, bit) & bits_from(rows, bit + rows.stride)
        if pairs & pairs >> 1:
            return True
        bit += SCANNED
    return False


cdef inline bint is_running(const Search* search) noexcept nogil:
    return (search.queue.count and not search.out_of_memory
            and <int64_t>search.queue.current <= BUCKETS_PER_MOVE * search.bound)


cdef inline for_avx2 advance_avx2(Search* search) noexcept nogil:
    advance(search)


cdef inline inlined advance(Search* search) noexcept nogil:
    cdef JumpPoint point
    cdef const Node* node
    cdef Point here
    while is_running(search) and search.work < CHUNK:
        point = jump_pop(&search.queue)
        node, search.expanding = &search.nodes[point.id], point.id
        search.work += 8
        here = Point(node.row, node.col)
        if node.key > search.bound:
            continue
        if BUCKETS_PER_MOVE * node.key >= <int64_t>search.queue.current + 1:
            enqueue(search, point.id, node.key, point.moves)
        elif search.corners == AVOID:  # the default gets loops of its own
            expand(search, here, node.distance, point.moves, AVOID)
        else:
            expand(search, here, node.distance, point.moves, search.corners)


cdef inline inlined expand(
    Search* search, Point here, double distance, unsigned moves, Corners corners
) noexcept nogil:
    """Each direction is compiled apart."""
    if moves & 1:
        run_straight(search, here, distance, 0, corners)
    if moves & 2:
        run_straight(search, here, distance, 1, corners)
    if moves & 4:
        run_straight(search, here, distance, 2, corners)
    if moves & 8:
        run_straight(search, here, distance, 3, corners)
    if moves & 16:
        run_diagonally(search, here, distance, 4, corners)
    if moves & 32:
        run_diagonally(search, here, distance, 5, corners)
    if moves & 64:
        run_diagonally(search, here, distance, 6, corners)
    if moves & 128:
        run_diagonally(search, here, distance, 7, corners)


cdef inline unsigned onward_moves(const Search* search, Point here, int move) noexcept nogil:
    cdef const Lines* rows = &search.rows
    cdef int64_t left = here.row * rows.stride + here.col - 1
    return search.pruning.onward[move][neighbours[
        bits_from(rows, left - rows.stride) & 7 | (bits_from(rows, left) & 7) << 3
        | (bits_from(rows, left + rows.stride) & 7) << 6]]


cdef inline inlined run_diagonally(
    Search* search, Point here, double distance, int move, Corners corners
) noexcept nogil:
    """With a straight run along either side from each cell."""
    cdef int first = move - 4, second = (move + 1) % 4
    cdef int drow = COMPASS[move][0], dcol = COMPASS[move][1]
    cdef unsigned moves = 1 << move, natural = moves | 1 << first | 1 << second
    cdef int32_t toward = min(
        drow * (search.goal.row - here.row), dcol * (search.goal.col - here.col))
    cdef int32_t rest = max(toward, 0) + DETOUR_DIAGONALS
    while moves >> move & 1:
        here.row, here.col, distance = here.row + drow, here.col + dcol, distance + search.diagonal
        moves, rest = onward_moves(search, here, move), rest - 1
        if rest == 0 or is_goal(search, here) or (corners != AVOID and moves & ~natural):
            relax(search, here, distance, move)
            return
        run_straight(search, here, distance, first, corners)
        run_straight(search, here, distance, second, corners)


cdef inline inlined run_straight(
    Search* search, Point here, double distance, int move, Corners corners
) noexcept nogil:
    cdef const Lines* lines = &search.cols if move % 2 else &search.rows
    cdef int sign = 1 if move < 2 else -1
    cdef int64_t length = 0, bit = (here.col * lines.stride + here.row if move % 2
                                    else here.row * lines.stride + here.col)
    cdef int64_t to_goal = sign * ((search.goal_in_cols if move % 2 else search.goal_in_rows) - bit)
    cdef bint found = False
    scan(lines, bit, sign, corners, &length, &found)
    search.work += length
    if <uint64_t>to_goal < <uint64_t>length:
        relax(search, search.goal, distance + to_goal, move)
    elif found:
        length -= corners != AVOID
        here.row += COMPASS[move][0] * <int32_t>length
        here.col += COMPASS[move][1] * <int32_t>length
        relax(search, here, distance + length, move)


cdef inline bint is_goal(const Search* search, Point point) noexcept nogil:
    return (point.row == search.goal.row) & (point.col == search.goal.col)


cdef inline double estimate(const Search* search, Point point) noexcept nogil:
    cdef int32_t rows = abs(point.row - search.goal.row), cols = abs(point.col - search.goal.col)
    return abs(rows - cols) + search.diagonal * min(rows, cols)


cdef void relax(Search* search, Point point, double distance, int move) noexcept nogil:
    """Queue `point`, if this is the best route to it so far."""
    cdef size_t cell = point.row * search.width + point.col
    cdef Node* former
    if search.known[cell >> 3] >> (cell & 7) & 1:
        former = &search.nodes[search.node_of[cell]]
        if former.distance <= plus_rounding(distance):
            return
        former.key = INFINITY
    cdef double key = distance + estimate(search, point)
    cdef int32_t node = search.node_count
    if key > search.bound or (node == search.node_room and not add_room(search)):
        return
    search.known[cell >> 3] |= 1 << (cell & 7)
    search.nodes[node] = Node(
        distance=distance, key=key, row=point.row, col=point.col, parent=search.expanding)
    search.node_of[cell], search.node_count = node, node + 1
    if is_goal(search, point):
        search.best, search.bound = node, 2 * distance - plus_rounding(distance)
    else:
        enqueue(search, node, key, onward_moves(search, point, move))


cdef inline bint add_room(Search* search) noexcept nogil:
    cdef void* nodes = NULL
    if search.node_count < INT32_MAX:
        nodes = grow(search.block, (<uint64_t>search.node_count + 1) * sizeof(Node))
    if nodes == NULL:
        search.out_of_memory = True
        return False
    search.nodes = <Node*>nodes
    search.node_room = <int32_t>min(search.block.size // sizeof(Node), <size_t>INT32_MAX)
    return True


cdef inline void enqueue(Search* search, int32_t node, double key, unsigned moves) noexcept nogil:
    cdef int64_t current = search.queue.current, bucket = <int64_t>(BUCKETS_PER_MOVE * key)
    if not jump_push(&search.queue, min(max(bucket, current), current + LAST_BUCKET), node, moves):
        search.out_of_memory = True


cdef inline Status fill_in(const Search* search, Route* route, Context* context) noexcept nogil:
    """Trace back, with every cell between two jump points: the straight run, then the diagonal."""
    cdef const Node* node = &search.nodes[search.best]
    # No move is shorter than 1, so there is room; the route is written at the end of it.
    cdef size_t room = <size_t>node.distance + 2
    if not reserve_route(route, room, &context.arena):
        return NO_MEMORY
    cdef cell_t* first = route.cells + room - 1
    cdef Point here = search.goal
    cdef int32_t rows, cols, down, right, straight, i
    cdef cell_t cell = <cell_t>(here.row * search.width + here.col)
    first[0] = cell
    while node.parent >= 0:
        node = &search.nodes[node.parent]
        rows, cols = abs(node.row - here.row), abs(node.col - here.col)
        down = <int32_t>(search.width if node.row > here.row else -search.width)
        right = 1 if node.col > here.col else -1
        straight = down if rows > cols else right
        here = Point(node.row, node.col)
        for i in range(max(rows, cols)):
            cell, first = cell + (straight if i < abs(rows - cols) else down + right), first - 1
            first[0] = cell
    route.length = route.cells + room - first
    route.cells = first
    return DONE


cdef void tabulate_neighbours() noexcept:
    cdef int square, move, place
    for square in range(512):
        for move in range(8):
            place = 4 + 3 * COMPASS[move][0] + COMPASS[move][1]
            neighbours[square] |= (square >> place & 1) << move


tabulate_neighbours()
tabulate_pruning(prunings)
