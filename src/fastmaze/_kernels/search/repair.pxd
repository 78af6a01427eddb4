# Repairs a flow after its map or its goals have changed: Ramalingam and Reps, "An incremental
# algorithm for a generalization of the shortest-path problem" (1996). It takes every move and price
# from the board, so walls, costs, exits and goals are all one case.
#
# 1. The suspects are the cells whose own moves may have changed, and the goals that have.
# 2. A cell is supported if some step still gives it its distance. One that is not loses its
#    distance, and the cells that stepped to it are checked in turn.
# 3. The suspects and the lost cells take the best offer of their neighbours, and Dijkstra's
#    algorithm spreads the gains.
#
# Which neighbours qualify is hard to predict, so the loops over moves have no branches. Each is
# compiled twice, with `is_unit` as a constant.

from libc.float cimport DBL_EPSILON
from libc.math cimport INFINITY, fabs
from libc.stdint cimport UINT64_MAX, int32_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.containers.cell_list cimport CellList, append_if, make_room, new_list
from fastmaze._kernels.containers.heap cimport (
    Heap, heap_least_key, heap_make_room, heap_pop, heap_push, new_heap,
)
from fastmaze._kernels.domain.answer cimport Tree, distance_at
from fastmaze._kernels.domain.board cimport (
    EDGE, LINKED, Board, least_cost_between, links_from, move_cost, reversed_board, steps_from,
    steps_near_edge,
)
from fastmaze._kernels.domain.grid cimport Cells, Vector, cell_at, cell_t, coordinates, shifted
from fastmaze._kernels.domain.query cimport TIE_EPSILONS, Link, Links, initial_at, wrap_into
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.ends cimport Step, step_into_field
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport (
    DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, Context, Status, should_stop,
)
from fastmaze._kernels.trees.live_field cimport Field, Goals, initial_of, widen_box, write


cdef struct Repair:
    Field field
    Board forward, backward  # they share the memory in which `steps_from` answers
    size_t suspects          # they come first in `to_check` and `to_reach`
    CellList to_check, to_reach, tied, uphill
    # The cells to spread from. Those that are found in order of distance need no heap.
    Heap heap
    CellList queue
    Status status
    Context* context


cdef inline Status repair_field(
    Field field, const Board* board, Cells edited, Goals old_goals, Context* context
) noexcept nogil:
    """Unless it says DONE, the field is of no more use."""
    cdef Repair repair
    cdef cell_t cell
    if edited.count * board.table.count > field.patience:
        return GAVE_UP
    repair.field, repair.forward, repair.backward = field, board[0], reversed_board(board)
    repair.status, repair.context, repair.heap = DONE, context, new_heap(&context.arena)
    repair.to_check, repair.to_reach = new_list(&context.arena), new_list(&context.arena)
    repair.tied, repair.uphill = new_list(&context.arena), new_list(&context.arena)
    repair.queue = new_list(&context.arena)
    for cell in edited.at[:edited.count]:
        suspect_near(&repair, cell)
    if old_goals.cells.at != field.goals.cells.at:
        suspect_goals(&repair, old_goals, field.goals)
        suspect_goals(&repair, field.goals, old_goals)
    repair.suspects = repair.to_reach.count
    if field.tree.depths != NULL:
        run_repair(&repair, True)
    else:
        run_repair(&repair, False)
    if field.box != NULL:
        for cell in repair.queue.at[:repair.queue.count]:
            widen_box(field.box, coordinates(&board.terrain.grid, cell))
    return repair.status


cdef inline inlined run_repair(Repair* repair, bint is_unit) noexcept nogil:
    cdef cell_t cell
    cdef Step step
    spread_losses(repair, is_unit)
    take_offers(repair, is_unit)
    spread_gains(repair, is_unit)
    # The tie rule wants the first move that gets closer, not the one that was found first.
    for cell in repair.tied.at[:repair.tied.count]:
        if not may_go_on(repair, 0):
            break
        find_best_step(repair, cell, &step, True)
        repair.field.tree.parent[cell] = step.cell


cdef inline cell_t origin_near(const Board* board, cell_t cell, size_t i) noexcept nogil:
    """From which the table's move or side `i` leads to `cell`; `cell` itself if there is none.
    An edit of a cell changes no moves but its own and those of these cells."""
    if not board.states[cell] & EDGE:
        return cell - board.steps[i]
    cdef Vector position = shifted(
        coordinates(&board.terrain.grid, cell), board.table.moves[i].offset, -1)
    return cell_at(&board.terrain.grid, position) if wrap_into(board.terrain, &position) else cell


cdef inline void suspect_near(Repair* repair, cell_t cell) noexcept nogil:
    cdef const Board* board = &repair.forward
    cdef Links links = links_from(&repair.backward, cell)
    cdef size_t i
    cdef cell_t origin
    suspect(repair, cell)
    for i in range(board.table.count + board.table.side_count):
        origin = origin_near(board, cell, i)
        if not board.states[origin] & WALL:
            suspect(repair, origin)
    for i in range(links.count):
        suspect(repair, links.at[i].other)


cdef inline void suspect_goals(Repair* repair, Goals goals, Goals others) noexcept nogil:
    """Those that `others` lacks, or has at another distance."""
    cdef size_t i
    for i in range(goals.cells.count):
        if initial_of(others, goals.cells.at[i]) != initial_at(goals.initial, i):
            suspect(repair, goals.cells.at[i])


cdef inline void suspect(Repair* repair, cell_t cell) noexcept nogil:
    if has_room(repair, &repair.to_check, 1) and has_room(repair, &repair.to_reach, 1):
        append_if(&repair.to_check, cell, True)
        append_if(&repair.to_reach, cell, True)


cdef inline inlined spread_losses(Repair* repair, bint is_unit) noexcept nogil:
    cdef Tree tree = repair.field.tree
    cdef size_t checked = 0
    cdef cell_t cell
    cdef double distance
    cdef Step step
    # Most lost cells will be gained again. Counting that now spares a repair that is sure to fail.
    while checked < repair.to_check.count and may_go_on(repair, 2 * repair.to_reach.count):
        cell, checked = repair.to_check.at[checked], checked + 1
        distance, step = distance_at(&tree, cell), Step(-1, INFINITY)
        if distance == INFINITY:
            continue
        if checked <= repair.suspects:
            step = old_support(repair, cell, distance)
        if step.cell < 0 and repair.field.is_even and not repair.forward.states[cell] & WALL:
            find_best_step(repair, cell, &step, is_unit)
            # A new step must get closer. Where moves are free, it could otherwise close a cycle.
            if not is_unit and step.distance < INFINITY and (
                    tree.distances[step.cell] >= distance - rounding_of(distance)):
                step.distance = INFINITY
        if step.distance <= distance + (0 if is_unit else rounding_of(distance)):
            write(&tree, cell, Step(step.cell, distance), is_unit)
        elif has_room(repair, &repair.to_reach, 1):
            write(&tree, cell, Step(-1, INFINITY), is_unit)
            append_if(&repair.to_reach, cell, checked > repair.suspects)
            check_followers(repair, cell, distance)


cdef inline Step old_support(const Repair* repair, cell_t cell, double distance) noexcept nogil:
    """Being a goal; or, where no tie rule binds it, its own next step. Otherwise no step."""
    cdef const Tree* tree = &repair.field.tree
    cdef Step step
    if repair.forward.states[cell] & WALL:
        return Step(-1, INFINITY)
    if initial_of(repair.field.goals, cell) <= distance:
        return Step(cell, distance)
    if tree.depths == NULL and tree.parent[cell] not in (cell, -1):
        step.cell = tree.parent[cell]
        step.distance = tree.distances[step.cell] + least_cost_between(
            &repair.forward, cell, step.cell)
        if step.distance <= distance + rounding_of(distance):
            return step
    return Step(-1, INFINITY)


cdef inline void check_followers(Repair* repair, cell_t lost, double distance) noexcept nogil:
    cdef Tree tree = repair.field.tree
    cdef const int32_t* steps = steps_to_all(&repair.backward, lost)
    cdef Links links = links_from(&repair.backward, lost)
    cdef size_t i, moves = repair.backward.table.count
    cdef int32_t depth = <int32_t>distance if tree.parent == NULL else 0
    cdef cell_t other
    if not has_room(repair, &repair.to_check, moves + links.count):
        return
    cdef CellList followers = repair.to_check
    for i in range(moves + links.count):
        other = lost + steps[i] if i < moves else links.at[i - moves].other
        append_if(&followers, other,
                  tree.depths[other] > depth if tree.parent == NULL else tree.parent[other] == lost)
    repair.to_check.count = followers.count


cdef inline inlined find_best_step(
    const Repair* repair, cell_t cell, Step* best, bint is_unit
) noexcept nogil:
    """As `step_into_field`, but sooner in the usual cases."""
    cdef const Board* board = &repair.forward
    cdef const Tree* tree = &repair.field.tree
    cdef const int32_t* steps
    cdef uint64_t move, first = UINT64_MAX  # the depth in the high half, and the move in the low
    cdef double nearest = INFINITY
    best[0] = Step(-1, INFINITY)
    if board.states[cell] & LINKED:
        best[0] = step_into_field(board, cell, tree)
    elif is_unit:
        steps = steps_from(board, cell)
        for move in range(board.table.count):
            first = min(first, <uint64_t><uint32_t>tree.depths[cell + steps[move]] << 32 | move)
        if <int32_t>(first >> 32) >= 0:
            best[0] = Step(cell + steps[<uint32_t>first], (first >> 32) + 1)
    else:  # inside a loss, no neighbour has anything to offer
        steps = steps_to_all(board, cell)
        for move in range(board.table.count):
            nearest = min(nearest, tree.distances[cell + steps[move]])
        if nearest < INFINITY:
            best[0] = step_into_field(board, cell, tree)


cdef inline inlined take_offers(Repair* repair, bint is_unit) noexcept nogil:
    """All are collected first, so that only the rim of a loss goes into the heap."""
    cdef CellList cells = repair.to_reach
    cdef Step* offers = <Step*>allocate(&repair.context.arena, <uint64_t>cells.count * sizeof(Step))
    cdef size_t i, count = 0
    cdef cell_t cell
    cdef double own
    if offers == NULL:
        repair.status = NO_MEMORY
    for i in range(cells.count):
        if not may_go_on(repair, 0):
            return
        cell = cells.at[i]
        if repair.forward.states[cell] & WALL:
            continue
        find_best_step(repair, cell, &offers[count], is_unit)
        if i < repair.suspects or repair.field.goals.initial != NULL:
            own = initial_of(repair.field.goals, cell)
            if own <= offers[count].distance:
                offers[count] = Step(cell, own)
        cells.at[count] = cell
        count += offers[count].distance < INFINITY
    for i in range(count):
        improve(repair, cells.at[i], offers[i], False)


cdef inline inlined spread_gains(Repair* repair, bint is_unit) noexcept nogil:
    cdef Tree tree = repair.field.tree
    cdef size_t head = 0, work = repair.to_reach.count
    cdef cell_t cell
    cdef double distance
    cdef Links links
    cdef Link link
    while (head < repair.queue.count or repair.heap.count) and may_go_on(repair, work):
        distance = heap_least_key(&repair.heap) if repair.heap.count else INFINITY
        if head < repair.queue.count and distance_at(&tree, repair.queue.at[head]) <= distance:
            cell, head = repair.queue.at[head], head + 1
        else:
            cell = heap_pop(&repair.heap)
            if distance_at(&tree, cell) < distance:
                continue
        distance, work = distance_at(&tree, cell), work + 1
        if is_unit:
            relax_steps(repair, cell, <uint32_t>tree.depths[cell] + 1)
        else:
            relax_moves(repair, cell, distance)
        links = links_from(&repair.backward, cell)
        for link in links.at[:links.count]:
            if repair.forward.states[link.other] & WALL:
                continue
            if is_unit and tree.depths[link.other] == distance + 1 and has_room(
                    repair, &repair.tied, 1):
                append_if(&repair.tied, link.other, True)
            improve(repair, link.other, Step(cell, distance + link.cost), is_unit or not link.cost)


cdef inline void relax_steps(Repair* repair, cell_t cell, uint32_t depth) noexcept nogil:
    """With unit steps. As unsigned, the -1 of an unreached cell is the greatest depth."""
    cdef const int32_t* steps = steps_from(&repair.backward, cell)
    cdef const uint8_t* states = repair.backward.states
    cdef uint32_t* depths = <uint32_t*>repair.field.tree.depths
    cdef cell_t* parent = repair.field.tree.parent
    cdef size_t move, moves = repair.backward.table.count
    cdef cell_t other
    if depth > repair.field.limit or not has_room(repair, &repair.queue, moves):
        return
    cdef CellList queue = repair.queue
    for move in range(moves):
        other = cell + steps[move]
        append_if(&queue, other, (depth < depths[other]) & (states[other] & WALL == 0))
    if parent != NULL and has_room(repair, &repair.tied, moves):
        for move in range(moves):
            append_if(&repair.tied, cell + steps[move], depth == depths[cell + steps[move]])
    for other in queue.at[repair.queue.count:queue.count]:
        depths[other] = depth
        if parent != NULL:
            parent[other] = cell
    repair.queue.count = queue.count


cdef inline void relax_moves(Repair* repair, cell_t cell, double distance) noexcept nogil:
    cdef const Board* board = &repair.backward
    cdef const int32_t* steps = steps_from(board, cell)
    cdef const double* distances = repair.field.tree.distances
    cdef cell_t move, other
    cdef double price
    if not has_room(repair, &repair.uphill, board.table.count):
        return
    cdef CellList moves = repair.uphill
    for move in range(<cell_t>board.table.count):
        other = cell + steps[move]
        append_if(&moves, move, (distance < distances[other]) & (board.states[other] & WALL == 0))
    for move in moves.at[:moves.count]:
        other = cell + steps[move]
        price = move_cost(board, cell, move, other)
        if distance + price < distances[other]:
            improve(repair, other, Step(cell, distance + price), price == 0)


cdef inline void improve(Repair* repair, cell_t cell, Step step, bint is_in_order) noexcept nogil:
    cdef const Tree* tree = &repair.field.tree
    if step.distance > repair.field.limit or (
            step.distance + rounding_of(step.distance) >= distance_at(tree, cell)):
        return
    if is_in_order and has_room(repair, &repair.queue, 1):
        append_if(&repair.queue, cell, True)
    elif heap_make_room(&repair.heap, 1):
        heap_push(&repair.heap, step.distance, cell)
    else:
        repair.status = NO_MEMORY
    write(tree, cell, step, tree.depths != NULL)
    if repair.field.box != NULL:
        widen_box(repair.field.box, coordinates(&repair.forward.terrain.grid, cell))


cdef inline double rounding_of(double distance) noexcept nogil:
    """A smaller change is not worth spreading. Whole numbers are exact, so 1 always is."""
    return min(fabs(distance) * (TIE_EPSILONS * DBL_EPSILON), 0.25)


cdef inline const int32_t* steps_to_all(const Board* board, cell_t cell) noexcept nogil:
    """To the cells that the moves lead to, whether or not they are allowed."""
    return steps_near_edge(board, cell) if board.states[cell] & EDGE else board.steps


cdef inline bint may_go_on(Repair* repair, size_t work) noexcept nogil:
    if repair.status == DONE and work > repair.field.patience:
        repair.status = GAVE_UP
    if repair.status == DONE and should_stop(repair.context, repair.forward.table.count):
        repair.status = INTERRUPTED
    return repair.status == DONE


cdef inline bint has_room(Repair* repair, CellList* cells, size_t more) noexcept nogil:
    if not make_room(cells, more):
        repair.status = NO_MEMORY
    return repair.status != NO_MEMORY
