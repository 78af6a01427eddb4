# The move table, copied from the one that _validation/rules.py builds.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING

from fastmaze._binding.arrays cimport new_bytes
from fastmaze._kernels.domain.moves cimport Move

from functools import lru_cache

from fastmaze._validation.rules import as_movement


@cython.final
cdef class Rules:
    def __cinit__(self, movement):
        self.movement = movement
        self.moves = new_bytes(len(movement.moves) * sizeof(Move))
        cdef Move* move = <Move*>PyBytes_AS_STRING(self.moves)
        self.table.moves, self.table.count = move, len(movement.moves)
        for row in movement.moves:
            offset, direction, move.length, move.needs_all, move.needs_any, move.crosses = row
            move.offset.on, move.direction.on = offset, direction
            self.table.crosses |= move.crosses
            move += 1
        self.table.side_count, self.table.pattern = movement.side_count, movement.pattern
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
