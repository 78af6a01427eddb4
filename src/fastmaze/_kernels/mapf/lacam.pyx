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
#
# Each region has a search of its own, so that its configurations do not multiply those of the
# others. They take turns, so that a hard one cannot delay the proof that another has no plan.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc
from libc.string cimport memcmp, memcpy, memset

from fastmaze._kernels.containers.arena cimport allocate, mark, release
from fastmaze._kernels.mapf.graph cimport moves_from, moves_t
from fastmaze._kernels.mapf.guide cimport Guide
from fastmaze._kernels.mapf.pibt cimport reorder, settle_step
from fastmaze._kernels.mapf.pool cimport Pool, free_pool, take_record
from fastmaze._kernels.mapf.step cimport WAIT, Constraint, draw, draw_below
from fastmaze._kernels.support.bits cimport count_bits, lowest_bit
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Context, should_stop,
)


cdef enum:
    RESTART_ODDS = 1000  # of this many returns to a known configuration, one goes to the start
    FIRST_PATIENCE = 32  # steps. It grows while shuffling fails: long corridors need more
    MOVES_PER_TURN = 4096  # of single agents. Shorter turns would keep emptying the cache

cdef struct Node:  # followed in memory by each agent's cell, the agents in order, and the digits
    Node* parent
    Node* next_in_bucket
    uint64_t hash
    uint32_t count  # of agents
    uint32_t depth  # how many agents the next constraints bind; each has a digit for its move

cdef struct Frame:  # of a stack. A node may be in several
    Node* node
    Frame* below

cdef struct Store:  # the configurations of all regions
    Pool pool
    Node** buckets
    size_t bucket_count, node_count
    Frame* spare_frames

cdef struct Search:  # of one region, which numbers its agents from 0
    Step step
    Store* store
    const int32_t* agents  # their numbers in the plan
    size_t count
    Node* root
    Node* last  # NULL until all are on their goals
    Frame* top
    size_t fewest_away          # from their goals, in any configuration so far
    uint64_t stalled, patience  # the steps since the last progress or shuffle, and their limit


cdef inline cell_t* cells_of(const Node* node) noexcept nogil:
    return <cell_t*>(node + 1)


cdef inline int32_t* order_of(const Search* search, const Node* node) noexcept nogil:
    return cells_of(node) + search.count


cdef inline uint8_t* digits_of(const Search* search, const Node* node) noexcept nogil:
    return <uint8_t*>(order_of(search, node) + search.count)


cdef Status find_plan(Step step, Regions regions, Plan* plan) noexcept nogil:
    cdef size_t i, before = mark(&step.context.arena), count = regions.counts.count
    cdef Store store = Store(pool=Pool(step.graph.budget, NULL), buckets=NULL, bucket_count=0,
                             node_count=0, spare_frames=NULL)
    cdef Search* searches = <Search*>take_record(&store.pool, count * sizeof(Search))
    step.next_cells = <cell_t*>allocate(
        &step.context.arena, <uint64_t>step.cells.count * sizeof(cell_t))
    step.constraints = <Constraint*>allocate(
        &step.context.arena, <uint64_t>step.cells.count * sizeof(Constraint))
    cdef Status status = DONE
    if searches == NULL or step.next_cells == NULL or step.constraints == NULL:
        status = NO_MEMORY
    cdef const int32_t* agents = regions.agents
    for i in range(count):
        if status == DONE:
            status = begin_search(searches + i, step, &store, agents, regions.counts.at[i])
            agents += regions.counts.at[i]
    if status == DONE:
        status = take_turns(searches, count)
    if status == DONE:
        status = write_plan(&step, searches, count, plan)
    free_pool(&store.pool)
    free_buckets(&store)
    release(&step.context.arena, before)
    return status


cdef Status try_other_seeds(Step step, Regions regions, int tries, Plan* plan) noexcept nogil:
    cdef Status status = DONE
    cdef uint64_t seeds = step.random
    cdef size_t count = step.cells.count
    cdef Plan other
    while tries and status == DONE:
        tries -= 1
        step.random, other = draw(&seeds), Plan(NULL, 0)
        status = find_plan(step, regions, &other)
        if status == DONE and sum_of_arrivals(other, count) < sum_of_arrivals(plan[0], count):
            plan[0], other = other, plan[0]
        free_plan(&step, other)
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


cdef Status begin_search(
    Search* search, Step step, Store* store, const int32_t* agents, size_t count
) noexcept nogil:
    cdef Guide** guides = <Guide**>take_record(&store.pool, count * sizeof(Guide*))
    if guides == NULL:
        return NO_MEMORY
    cdef size_t i
    for i in range(count):
        guides[i], step.next_cells[i] = step.guides[agents[i]], step.cells.at[agents[i]]
    step.guides, step.cells.count, step.constraints_met = guides, count, 0
    search[0] = Search(step=step, store=store, agents=agents, count=count, root=NULL, last=NULL,
                       top=NULL, fewest_away=count, stalled=0, patience=FIRST_PATIENCE)
    cdef Status status = add_node(
        search, hash_of(Cells(step.next_cells, count)), NULL, &search.root)
    if status != DONE:
        return status
    for i in range(count):
        order_of(search, search.root)[i] = <int32_t>i
    return go_to(search, search.root)


cdef Status take_turns(Search* searches, size_t count) noexcept nogil:
    """Those that have finished go to the back."""
    cdef Status status = DONE
    cdef size_t i = 0
    while count and status == DONE:
        i %= count
        status = take_turn(searches + i)
        if searches[i].last == NULL:
            i += 1
        else:
            count -= 1
            searches[i], searches[count] = searches[count], searches[i]
    return status


cdef Status take_turn(Search* search) noexcept nogil:
    cdef Context* context = search.step.context
    cdef size_t moves = 0, before = mark(&context.arena)
    cdef Status status = DONE
    cdef Frame* spent
    while status == DONE and search.last == NULL and moves < MOVES_PER_TURN:
        if search.top == NULL:
            return NO_ROUTE
        moves += search.count
        if should_stop(context, 16 * search.count):
            return INTERRUPTED
        if search.top.node.depth > search.count:
            spent, search.top = search.top, search.top.below
            spent.below, search.store.spare_frames = search.store.spare_frames, spent
            continue
        status = propose(search, search.top.node)
        if status == DONE:
            status = go_to_successor(search, search.top.node)
        elif status == NO_ROUTE:  # only under those constraints
            status = DONE
        release(&context.arena, before)
    return status


cdef inline Status go_to(Search* search, Node* node) noexcept nogil:
    cdef Frame* frame = search.store.spare_frames
    if frame != NULL:
        search.store.spare_frames = frame.below
    else:
        frame = <Frame*>take_record(&search.store.pool, sizeof(Frame))
        if frame == NULL:
            return NO_MEMORY
    frame[0] = Frame(node, search.top)
    search.top = frame
    if count_away(search, node) == 0:
        search.last = node
    return DONE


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
    """Run PIBT under the node's next constraints, and then advance its digits."""
    cdef Step* step = &search.step
    cdef const int32_t* order = order_of(search, node)
    cdef uint8_t* digits = digits_of(search, node)
    cdef uint64_t shuffle = node.hash  # each node starts each agent's choices at a random one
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
    # Advance the digit of the constraint that failed, if any: later digits cannot mend that.
    place = min(step.constraints_met + 1, node.depth)
    while place and digits[place - 1] + 1 == options_of(search, node, place - 1):
        place -= 1
    if place:
        digits[place - 1] += 1
    else:
        node.depth += 1
    memset(digits + place, 0, min(node.depth, search.count) - place)
    return status


cdef Status go_to_successor(Search* search, Node* parent) noexcept nogil:
    """After PIBT's proposal."""
    cdef const cell_t* cells = search.step.next_cells
    cdef uint64_t hash = hash_of(Cells(cells, search.count))
    cdef Node* node = search.store.buckets[hash % search.store.bucket_count]
    while node != NULL:
        if (node.hash == hash and node.count == search.count
                and memcmp(cells_of(node), cells, search.count * sizeof(cell_t)) == 0):
            if draw_below(&search.step.random, RESTART_ODDS) == 0:
                node, search.fewest_away = search.root, search.count + 1
            return go_to(search, node)
        node = node.next_in_bucket
    cdef Status status = add_node(search, hash, parent, &node)
    if status != DONE:
        return status
    reorder(&search.step, order_of(search, parent), order_of(search, node))
    shuffle_if_stalled(search, node)
    return go_to(search, node)


cdef inline uint64_t hash_of(Cells cells) noexcept nogil:
    cdef uint64_t hash = 0
    cdef cell_t cell
    for cell in cells.at[:cells.count]:
        hash = (hash + <uint64_t>cell) * 0x9E3779B97F4A7C15ULL
    return hash ^ hash >> 32


cdef Status add_node(Search* search, uint64_t hash, Node* parent, Node** added) noexcept nogil:
    """For `next_cells`, without its order."""
    cdef Store* store = search.store
    cdef Status status
    if store.node_count == 2 * store.bucket_count:
        status = add_buckets(store, search.step.context)
        if status != DONE:
            return status
    cdef size_t agent_bytes = sizeof(cell_t) + sizeof(int32_t) + sizeof(uint8_t)  # see Node
    cdef Node* node = <Node*>take_record(&store.pool, sizeof(Node) + search.count * agent_bytes)
    if node == NULL:
        return NO_MEMORY
    cdef Node** bucket = store.buckets + hash % store.bucket_count
    node[0] = Node(
        parent=parent, next_in_bucket=bucket[0], hash=hash, count=<uint32_t>search.count, depth=0)
    memcpy(cells_of(node), search.step.next_cells, search.count * sizeof(cell_t))
    bucket[0] = added[0] = node
    store.node_count += 1
    return DONE


cdef Status add_buckets(Store* store, Context* context) noexcept nogil:
    """After INTERRUPTED, the store can only be freed."""
    cdef size_t i, count = 4 * store.bucket_count + 255
    if not spend(store.pool.budget, count * sizeof(Node*)):
        return NO_MEMORY
    cdef Node** buckets = <Node**>calloc(count, sizeof(Node*))
    if buckets == NULL:
        return NO_MEMORY
    cdef Status status = DONE
    cdef Node* node
    for i in range(store.bucket_count):
        while store.buckets[i] != NULL:
            node, store.buckets[i] = store.buckets[i], store.buckets[i].next_in_bucket
            node.next_in_bucket = buckets[node.hash % count]
            buckets[node.hash % count] = node
        if should_stop(context, 16):
            status = INTERRUPTED
            break
    free_buckets(store)
    store.buckets, store.bucket_count = buckets, count
    return status


cdef inline void free_buckets(Store* store) noexcept nogil:
    refund(store.pool.budget, store.bucket_count * sizeof(Node*))
    free(store.buckets)


cdef inline size_t length_of(const Node* node) noexcept nogil:
    cdef size_t length = 0
    while node != NULL:
        node, length = node.parent, length + 1
    return length


cdef Status write_plan(
    const Step* step, const Search* searches, size_t count, Plan* plan
) noexcept nogil:
    """A region that finishes early waits for the others."""
    cdef size_t i, agent, time, own_length, length = 1
    cdef const Node* node
    for i in range(count):
        length = max(length, length_of(searches[i].last))
    plan[0] = new_plan(step, length)
    if plan.cells == NULL:
        return NO_MEMORY
    for i in range(count):
        node, own_length = searches[i].last, length_of(searches[i].last)
        for time in reversed(range(length)):
            for agent in range(node.count):
                plan.cells[time * step.cells.count + searches[i].agents[agent]] = (
                    cells_of(node)[agent])
            if should_stop(step.context, node.count):
                return INTERRUPTED
            if time < own_length:
                node = node.parent
    return DONE
