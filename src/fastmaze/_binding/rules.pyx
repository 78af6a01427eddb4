# The move table, copied from the one that _validation/rules.py builds.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING

from fastmaze._binding.arrays cimport new_bytes
from fastmaze._kernels.domain.moves cimport Leg, Move

from functools import lru_cache

from fastmaze._validation.rules import as_movement


@cython.final
cdef class Rules:
    def __cinit__(self, movement):
        self.movement = movement
        cdef size_t count = len(movement.moves)
        self.moves = bytes((count + len(movement.sides)) * sizeof(Move))
        self.legs = new_bytes(len(movement.legs) * sizeof(Leg))
        cdef Move* move = <Move*>PyBytes_AS_STRING(self.moves)
        cdef Leg* leg = <Leg*>PyBytes_AS_STRING(self.legs)
        self.table.moves, self.table.legs, self.table.count = move, leg, count
        self.table.side_count = len(movement.sides)
        self.table.leg_count = len(movement.legs) - count
        for offset, direction, length, ways, crossed in movement.moves:
            move.offset.on, move.direction.on = offset, direction
            move.length, move.crossed = length, crossed
            (move.ways[0].sides, move.ways[0].legs), (move.ways[1].sides, move.ways[1].legs) = ways
            move += 1
        for offset in movement.sides:
            move.offset.on = offset
            move += 1
        for start, end, number in movement.legs:
            leg.start.on, leg.end.on, leg.move = start, end, number
            leg += 1
        self.table.pattern = movement.pattern
        self.table.reach.on, self.wrap = movement.reach, movement.wrap
        self.table.shortest, self.table.longest = movement.shortest, movement.longest
        self.table.typical = movement.shortest
        self.table.spacing, self.table.norm = movement.spacing, movement.norm
        self.table.unit_steps, self.table.two_way = movement.unit_steps, not movement.one_way
        self.table.slips_between_walls = movement.slips_between_walls


@lru_cache(typed=True)
def named_rules(ndim, /, **movement):
    """Without moves of your own, the table is the same for every shape."""
    return Rules(as_movement((1,) * ndim, **movement))


DEFAULT_2D, DEFAULT_3D = named_rules(2), named_rules(3)


cdef Rules read_rules(Space space, dict movement):
    if not movement:
        return DEFAULT_2D if space.ndim == 2 else DEFAULT_3D
    for value in movement.values():
        if value is not None and type(value) not in (int, float, str, bool):
            return Rules(as_movement(space.shape, **movement))
    return named_rules(space.ndim, **movement)
