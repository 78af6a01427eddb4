# LaCAM: Okumura, "LaCAM: Search-Based Algorithm for Quick Multi-Agent Pathfinding" (2023).
#
# A depth-first search over whole configurations, in which PIBT proposes each successor. Whenever
# the search comes back to a configuration, it gives PIBT other constraints: each choice of move for
# the first agent, then for the first two, and so on. So at last it has tried every successor.
# The paper keeps a queue of constraints. Here they are the digits of a counter.
#
# When several small groups are stuck at once, the whole configuration seldom repeats, and the
# constraints reach only the first group. So after a long time with no progress, the priorities are
# shuffled too. That frees most groups, and does not affect completeness.

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcmp, memcpy, memset

from fastmaze._kernels.containers.arena cimport (
    Arena, Block, allocate, grow, mark, new_block, release,
)
from fastmaze._kernels.domain.grid cimport Cells
from fastmaze._kernels.mapf.graph cimport moves_from, moves_t
from fastmaze._kernels.mapf.pibt cimport reorder, settle_step
from fastmaze._kernels.mapf.step cimport WAIT, Constraint, draw, draw_below
from fastmaze._kernels.support.bits cimport count_bits, lowest_bit
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Context, should_stop,
)


cdef enum:
    RESTART_ODDS = 1000  # one return to a known configuration in so many goes to the start instead
    FIRST_PATIENCE = 32  # steps. It grows while shuffling fails: long corridors need more

cdef struct Node:  # followed in memory by each agent's cell, the agents in order, and the digits
    Node* parent
    Node* next_in_bucket
    uint64_t hash
    size_t depth  # how many agents the next constraints bind; each has a digit for its move

cdef struct Search:
    Step step
    size_t count  # of agents
    Node** buckets
    size_t bucket_count, node_count
    Block* stack
    size_t height
    size_t fewest_away         # from their goals, in any configuration so far
    uint64_t stalled, patience  # the steps since that fell or the last shuffle, and their limit


cdef inline cell_t* cells_of(const Node* node) noexcept nogil:
    return <cell_t*>(node + 1)


cdef inline int32_t* order_of(const Search* search, const Node* node) noexcept nogil:
    return cells_of(node) + search.count


cdef inline uint8_t* digits_of(const Search* search, const Node* node) noexcept nogil:
    return <uint8_t*>(order_of(search, node) + search.count)


cdef Status find_plan(Step step, const int32_t* order, Plan* plan) noexcept nogil:
    cdef Arena* arena = &step.context.arena
    cdef size_t i, before = mark(arena), count = step.cells.count
    cdef Search search = Search(
        step, count, NULL, 0, 0, new_block(arena, 0), 0, count, 0, FIRST_PATIENCE)
    search.step.constraints_met = 0
    search.step.next_cells = <cell_t*>allocate(arena, 4 * <uint64_t>count)
    search.step.constraints = <Constraint*>allocate(arena, <uint64_t>count * sizeof(Constraint))
    cdef Status status = NO_MEMORY
    cdef Node* node = NULL
    if search.step.next_cells != NULL and search.step.constraints != NULL:
        node = add_node(&search, step.cells.at, hash_of(step.cells), NULL)
    if node != NULL:
        memcpy(order_of(&search, node), order, 4 * count)
        status = run(&search, node, plan)
    for i in range(search.bucket_count):
        while search.buckets[i] != NULL:
            node, search.buckets[i] = search.buckets[i], search.buckets[i].next_in_bucket
            free(node)
    free(search.buckets)
    release(arena, before)
    return status


cdef Status try_other_seeds(Step step, const int32_t* order, int tries, Plan* plan) noexcept nogil:
    cdef Status status = DONE
    cdef uint64_t seeds = step.random
    cdef size_t count = step.cells.count
    cdef Plan other
    while tries and status == DONE:
        step.random, other.cells, tries = draw(&seeds), NULL, tries - 1
        status = find_plan(step, order, &other)
        if status == DONE and sum_of_arrivals(other, count) < sum_of_arrivals(plan[0], count):
            plan[0], other = other, plan[0]
        free(other.cells)
    return status


cdef uint64_t sum_of_arrivals(Plan plan, size_t count) noexcept nogil:
    cdef const cell_t* goals = plan.cells + (plan.length - 1) * count
    cdef uint64_t total = 0
    cdef size_t agent, time
    for agent in range(count):
        time = plan.length - 1
        while time and plan.cells[(time - 1) * count + agent] == goals[agent]:
            time -= 1
        total += time
    return total


cdef Status run(Search* search, Node* root, Plan* plan) noexcept nogil:
    cdef Context* context = search.step.context
    cdef Node* node = root
    cdef Status status
    cdef size_t before = mark(&context.arena)
    while count_away(search, node):
        if grow(search.stack, (<uint64_t>search.height + 1) * sizeof(Node*)) == NULL:
            return NO_MEMORY
        (<Node**>search.stack.data)[search.height] = node
        search.height += 1
        status = NO_ROUTE
        while status == NO_ROUTE:
            if search.height == 0:
                return NO_ROUTE
            node = (<Node**>search.stack.data)[search.height - 1]
            if node.depth > search.count:
                search.height -= 1
                continue
            if should_stop(context, 16 * search.count):
                return INTERRUPTED
            release(&context.arena, before)
            status = propose(search, node)
        if status != DONE:
            return status
        node = successor(search, node, root)
        if node == NULL:
            return NO_MEMORY
    return write_plan(search, node, plan)


cdef inline size_t count_away(const Search* search, const Node* node) noexcept nogil:
    cdef size_t agent, away = 0
    for agent in range(search.count):
        away += cells_of(node)[agent] != search.step.guides[agent].table.goal
    return away


cdef inline void shuffle_if_stalled(Search* search, Node* node) noexcept nogil:
    cdef size_t i, other, away = count_away(search, node)
    cdef int32_t* order = order_of(search, node)
    search.stalled += 1
    if away < search.fewest_away:
        search.fewest_away, search.stalled, search.patience = away, 0, FIRST_PATIENCE
    elif search.stalled == search.patience:
        search.stalled, search.patience = 0, search.patience + search.patience // 16
        for i in range(away):
            other = draw_below(&search.step.random, i + 1)
            order[i], order[other] = order[other], order[i]


cdef inline int options_of(const Search* search, const Node* node, size_t place) noexcept nogil:
    """How many choices the agent at that place in the order has, waiting included."""
    cdef cell_t cell = cells_of(node)[order_of(search, node)[place]]
    return count_bits(moves_from(search.step.graph, cell)) + 1


cdef Status propose(Search* search, Node* node) noexcept nogil:
    """Run PIBT under the node's next constraints, and count on."""
    cdef Step* step = &search.step
    cdef const int32_t* order = order_of(search, node)
    cdef uint8_t* digits = digits_of(search, node)
    cdef uint64_t shuffle = node.hash
    cdef size_t place
    cdef moves_t moves
    for place in range(node.depth):
        moves = moves_from(step.graph, cells_of(node)[order[place]])
        for _ in range((digits[place] + (draw(&shuffle) >> 8)) % options_of(search, node, place)):
            moves &= moves - 1
        (<Constraint*>step.constraints)[place] = Constraint(
            order[place], lowest_bit(moves) if moves else WAIT)
    step.cells.at, step.constraint_count = cells_of(node), node.depth
    cdef Status status = settle_step(step, order)
    place = min(step.constraints_met + 1, node.depth)  # all that begin alike would fail alike
    while place and digits[place - 1] + 1 == options_of(search, node, place - 1):
        place -= 1
    if place:
        digits[place - 1] += 1
    else:
        node.depth += 1
    memset(digits + place, 0, min(node.depth, search.count) - place)
    return status


cdef Node* successor(Search* search, Node* parent, Node* root) noexcept nogil:
    """Where to go on from, after PIBT's proposal. NULL if memory ran out."""
    cdef const cell_t* cells = search.step.next_cells
    cdef uint64_t hash = hash_of(Cells(cells, search.count))
    cdef Node* node = search.buckets[hash % search.bucket_count]
    while node != NULL:
        if node.hash == hash and memcmp(cells_of(node), cells, 4 * search.count) == 0:
            if draw_below(&search.step.random, RESTART_ODDS):
                return node
            search.fewest_away = search.count + 1
            return root
        node = node.next_in_bucket
    node = add_node(search, cells, hash, parent)
    if node != NULL:
        reorder(&search.step, order_of(search, parent), order_of(search, node))
        shuffle_if_stalled(search, node)
    return node


cdef inline uint64_t hash_of(Cells cells) noexcept nogil:
    cdef uint64_t hash = 0
    cdef cell_t cell
    for cell in cells.at[:cells.count]:
        hash = (hash + <uint64_t>cell) * 0x9E3779B97F4A7C15ULL
    return hash ^ hash >> 32


cdef Node* add_node(
    Search* search, const cell_t* cells, uint64_t hash, Node* parent
) noexcept nogil:
    """Without its order. NULL if memory ran out."""
    if search.node_count == 2 * search.bucket_count and not add_buckets(search):
        return NULL
    cdef Node* node = <Node*>malloc(sizeof(Node) + 9 * search.count)
    if node != NULL:
        node[0] = Node(parent, search.buckets[hash % search.bucket_count], hash, 0)
        memcpy(cells_of(node), cells, 4 * search.count)
        search.buckets[hash % search.bucket_count] = node
        search.node_count += 1
    return node


cdef bint add_buckets(Search* search) noexcept nogil:
    cdef size_t i, count = 4 * search.bucket_count + 255
    cdef Node** buckets = <Node**>calloc(count, sizeof(Node*))
    cdef Node* node
    if buckets == NULL:
        return False
    for i in range(search.bucket_count):
        while search.buckets[i] != NULL:
            node, search.buckets[i] = search.buckets[i], search.buckets[i].next_in_bucket
            node.next_in_bucket = buckets[node.hash % count]
            buckets[node.hash % count] = node
    free(search.buckets)
    search.buckets, search.bucket_count = buckets, count
    return True


cdef Status write_plan(const Search* search, const Node* last, Plan* plan) noexcept nogil:
    cdef const Node* node = last
    cdef size_t time = 0
    while node != NULL:
        node, time = node.parent, time + 1
    plan[0] = Plan(<cell_t*>malloc(4 * time * search.count + 1), time)
    if plan.cells == NULL:
        return NO_MEMORY
    while last != NULL:
        time -= 1
        memcpy(plan.cells + time * search.count, cells_of(last), 4 * search.count)
        last = last.parent
    return DONE
