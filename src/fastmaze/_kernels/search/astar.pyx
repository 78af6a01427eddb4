# The general kernel for steps of any cost: Dijkstra's algorithm (1959), or with a heuristic, A*
# (Hart, Nilsson and Raphael, 1968).
#
# It visits nodes. A node is a cell; or, where turns are counted, a cell and the move that entered
# it, numbered `cell * moves + move`.

from libc.float cimport DBL_EPSILON
from libc.math cimport INFINITY, M_PI_2, atan2, sqrt
from libc.stdint cimport INT32_MAX, int32_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.containers.arena cimport Block, allocate, grow, new_block
from fastmaze._kernels.containers.heap cimport (
    Heap, heap_least_key, heap_make_room, heap_pop, heap_push, new_heap,
)
from fastmaze._kernels.domain.board cimport (
    GOAL, LINKED, QUEUED, SEEN, lay_board_with_goals, links_from, move_cost, steps_from,
)
from fastmaze._kernels.domain.grid cimport AXES, Direction, cell_count, cell_t
from fastmaze._kernels.domain.heuristic cimport Heuristic, estimate, heuristic_for
from fastmaze._kernels.domain.moves cimport MoveTable
from fastmaze._kernels.domain.query cimport TIE_EPSILONS, Link, Links, cheapest_move, initial_at
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, fill_bytes, should_stop, should_stop_at,
)
from fastmaze._kernels.trees.reading cimport headings_of, read_tree, unless_at_fringe


cdef enum:
    # A search that may give up gets so many visits, and so many for each step gained on the goal.
    LEAST_VISITS = 32
    VISITS_PER_STEP = 8
    NEAR_GOAL_PATIENCE = 24  # times as much, as it closes in: by then it is likely to get there

cdef struct Neighbour:
    double cost, turn
    cell_t cell
    int32_t node

cdef struct BestFirst:
    const Board* board
    Tree* tree
    Heuristic heuristic
    double limit
    uint32_t headings     # nodes to a cell
    const double* turns   # NULL, or the table of `tabulate_turns`
    uint8_t* node_flags   # SEEN and QUEUED, for each node
    Neighbour* neighbours
    Heap heap
    double key            # of the node being visited
    double nearest        # the least estimate of a visited node
    # Nodes with that same key skip the heap. A* takes the newest, to run on across open ground;
    # Dijkstra the oldest, so that it crosses cells of cost 0 in the fewest steps.
    int32_t* ties
    Block* tie_block
    size_t first_tie, tie_end


cdef Status astar_search(const Query* query, Answer* answer, Context* context) noexcept nogil:
    return answer_best_first(query, True, INFINITY, answer, context)


cdef Status dijkstra_search(const Query* query, Answer* answer, Context* context) noexcept nogil:
    return answer_best_first(query, False, INFINITY, answer, context)


cdef Status answer_best_first(
    const Query* query, bint guided, double patience, Answer* answer, Context* context
) noexcept nogil:
    cdef Board board
    cdef Status status = grow_best_first(query, &board, guided, patience, &answer.tree, context)
    return read_tree(query, &board, answer, context) if status == DONE else status


cdef Status grow_best_first(
    const Query* query, Board* board, bint guided, double patience, Tree* tree, Context* context
) noexcept nogil:
    cdef Status status = lay_board_with_goals(board, query, context)
    if status == DONE:
        status = best_first(query, board, guided, patience, tree, context)
    return unless_at_fringe(status, query, board, tree)


cdef inline Status best_first(
    const Query* query, const Board* board, bint guided, double patience, Tree* tree,
    Context* context,
) noexcept nogil:
    cdef BestFirst search
    cdef Status status = set_up(&search, query, board, guided, tree, context)
    if status == DONE:
        status = queue_sources(&search, query, context)
    if status != DONE:
        return status
    cdef size_t move_count = board.table.count
    cdef double farthest = search.nearest
    cdef int32_t node
    cdef cell_t cell
    while search.first_tie != search.tie_end or search.heap.count:
        node = next_node(&search)
        if search.node_flags[node] & SEEN:
            continue
        search.node_flags[node] |= SEEN
        cell = node if search.turns == NULL else <int32_t>(<uint32_t>node // search.headings)
        if tree.order != NULL:
            tree.order[tree.visited] = cell
        tree.visited += 1
        if board.states[cell] & GOAL:
            tree.found, tree.found_distance = node, tree.distances[node]
            break
        if should_stop(context, 4 * move_count):
            return INTERRUPTED
        if patience < INFINITY and is_stalled(&search, query, patience, farthest):
            return GAVE_UP
        if not make_room(&search, move_count):
            return NO_MEMORY
        if move_count == 4:  # unrolled
            relax(&search, node, cell, 4)
        else:
            relax(&search, node, cell, move_count)
        if board.states[cell] & LINKED and not relax_links(&search, cell):
            return NO_MEMORY
    return DONE


cdef inline bint is_stalled(
    const BestFirst* search, const Query* query, double patience, double farthest
) noexcept nogil:
    cdef double part, gained = farthest - search.nearest, allowed = LEAST_VISITS + patience
    if gained > 0:
        part = gained / farthest
        allowed += (VISITS_PER_STEP * gained / cheapest_move(query)
                    + NEAR_GOAL_PATIENCE * patience * (part * part) * (part * part))
    return search.tree.visited > allowed


cdef inline Status set_up(
    BestFirst* search, const Query* query, const Board* board, bint guided, Tree* tree,
    Context* context,
) noexcept nogil:
    cdef uint64_t count = <uint64_t>cell_count(&query.terrain.grid) * headings_of(query)
    if count > INT32_MAX:
        return NO_MEMORY
    search[0] = BestFirst(
        board=board, tree=tree, heuristic=heuristic_for(query, guided), limit=query.limit,
        headings=headings_of(query), turns=NULL, node_flags=board.states,
        neighbours=<Neighbour*>allocate(&context.arena, board.table.count * sizeof(Neighbour)),
        heap=new_heap(&context.arena), key=query.least_initial, nearest=0, ties=NULL,
        tie_block=new_block(&context.arena, 0), first_tie=0, tie_end=0)
    tree.visited = 0
    if tree.parent == NULL:
        tree.parent = <cell_t*>allocate(&context.arena, 4 * count)
    if tree.distances == NULL:
        tree.distances = <double*>allocate(&context.arena, 8 * count)
    if search.neighbours == NULL or tree.parent == NULL or tree.distances == NULL:
        return NO_MEMORY
    if not query.turns.counted:
        return DONE
    search.turns = tabulate_turns(query, context)
    search.node_flags = <uint8_t*>allocate(&context.arena, count)
    if search.turns == NULL or search.node_flags == NULL:
        return NO_MEMORY
    return fill_bytes(search.node_flags, 0, <size_t>count, context)


cdef inline Status queue_sources(
    BestFirst* search, const Query* query, Context* context
) noexcept nogil:
    cdef size_t i
    cdef int32_t node
    cdef double distance
    for i in range(query.sources.count):
        node = query.sources.at[i] * search.headings
        distance = initial_at(query.initial, i)
        if not make_room(search, 1):
            return NO_MEMORY
        if distance <= search.limit and improves(search, node, distance):
            queue(search, node, node, distance, distance)
        search.nearest = estimate(&search.heuristic, query.sources.at[i])
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE


cdef inline bint make_room(BestFirst* search, size_t more) noexcept nogil:
    search.ties = <int32_t*>grow(search.tie_block, 4 * (<uint64_t>search.tie_end + more))
    return search.ties != NULL and heap_make_room(&search.heap, more)


cdef inline int32_t next_node(BestFirst* search) noexcept nogil:
    if search.first_tie == search.tie_end:
        search.first_tie = search.tie_end = 0
        search.key = heap_least_key(&search.heap)
        return heap_pop(&search.heap)
    if search.heuristic.least_cost > 0:
        search.tie_end -= 1
        return search.ties[search.tie_end]
    search.first_tie += 1
    return search.ties[search.first_tie - 1]


cdef inline inlined relax(
    BestFirst* search, int32_t node, cell_t cell, size_t move_count
) noexcept nogil:
    """Queue each neighbour that has a cheaper route through `node`."""
    cdef const Board* board = search.board
    cdef const int32_t* steps = steps_from(board, cell)
    cdef double so_far = search.tree.distances[node]
    cdef size_t move, i, last_move = node - cell * search.headings, count = 0
    cdef Neighbour* other
    if search.turns != NULL and search.tree.parent[node] == node:
        last_move = move_count
    for move in range(move_count):  # which ones improve is unpredictable, so sift without a branch
        other = &search.neighbours[count]
        other.cell = other.node = cell + steps[move]
        other.cost, other.turn = move_cost(board, cell, move, other.cell), 0
        if search.turns != NULL:
            other.node = other.cell * search.headings + <int32_t>move
            other.turn = search.turns[last_move * move_count + move]
        count += (improves(search, other.node, so_far + (other.cost + other.turn))
                  & (board.states[other.cell] & WALL == 0) & (other.cell != cell))

    cdef double distance, key, ahead, detour, here = estimate(&search.heuristic, cell)
    search.nearest = min(search.nearest, here)
    for i in range(count):
        other = &search.neighbours[i]
        key = distance = so_far + (other.cost + other.turn)
        ahead = estimate(&search.heuristic, other.cell)
        if search.heuristic.least_cost > 0:
            # A key is the sum of the detours so far. Rounding is none: it would break the ties.
            detour = other.cost + ahead - here
            key = search.key + other.turn + detour * (detour > TIE_EPSILONS * DBL_EPSILON * here)
        # Asked again, since on a small wrapped grid two moves can land on one cell. The estimate
        # is lowered a little, since the sum of a route's steps may be rounded down.
        if (distance + 0.999999 * ahead <= search.limit) & improves(search, other.node, distance):
            queue(search, other.node, node, distance, key)


cdef inline bint relax_links(BestFirst* search, cell_t cell) noexcept nogil:
    """False if memory ran out. With links there are no turns and no estimate."""
    cdef Links links = links_from(search.board, cell)
    cdef Link link
    cdef double distance
    if not make_room(search, links.count + 1):
        return False
    for link in links.at[:links.count]:
        distance = search.tree.distances[cell] + link.cost
        if (distance <= search.limit and not search.board.states[link.other] & WALL
                and improves(search, link.other, distance)):
            queue(search, link.other, cell, distance, distance)
    return True


cdef inline int improves(const BestFirst* search, int32_t node, double distance) noexcept nogil:
    cdef uint8_t flags = search.node_flags[node]
    return (flags & SEEN == 0) & ((flags & QUEUED == 0) | (distance < search.tree.distances[node]))


cdef inline void queue(
    BestFirst* search, int32_t node, int32_t parent, double distance, double key
) noexcept nogil:
    search.node_flags[node] |= QUEUED
    search.tree.distances[node], search.tree.parent[node] = distance, parent
    if key == search.key:
        search.ties[search.tie_end] = node
        search.tie_end += 1
    else:
        heap_push(&search.heap, key, node)


cdef const double* tabulate_turns(const Query* query, Context* context) noexcept nogil:
    cdef const MoveTable* table = query.terrain.table
    cdef size_t last, move, count = table.count
    cdef double* costs = <double*>allocate(&context.arena, 8 * (<uint64_t>count + 1) * count)
    cdef Direction heading
    if costs == NULL:
        return NULL
    for last in range(count + 1):
        heading = query.turns.heading
        if last < count:
            heading = table.moves[last].direction
        for move in range(count):
            costs[last * count + move] = query.turns.cost * right_angles_between(
                heading, table.moves[move].direction)
    return costs


cdef inline double right_angles_between(Direction old, Direction new) noexcept nogil:
    cdef double area, dot = 0, cross_squared = 0
    cdef int axis, other
    for axis in range(AXES):
        dot += old.on[axis] * new.on[axis]
        other = (axis + 1) % AXES
        area = old.on[axis] * new.on[other] - new.on[axis] * old.on[other]
        cross_squared += area * area
    return atan2(sqrt(cross_squared), dot) / M_PI_2  # 0 if there is no old direction
