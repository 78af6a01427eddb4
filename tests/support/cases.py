"""Seeded random queries for the property tests."""

import functools
from dataclasses import dataclass, field

import numpy as np

import fastmaze
from tests.support.reference import World
from tests.support.reference_moves import KNIGHT, is_diagonal, offsets_of


@dataclass
class Case:
    grid: np.ndarray
    rules: dict
    query: dict = field(default_factory=dict)
    ends: list = field(default_factory=list)  # six cells that are valid as a start, source or goal
    anywhere: tuple = ()  # a cell that may be a wall
    turns: dict = field(default_factory=dict)  # `turn_cost` and `heading`, for routes only
    initial: dict = field(default_factory=dict)  # `initial` for three cells, for fields only
    maze: object = None  # answers in place of the functions
    worlds: dict = field(default_factory=dict, repr=False)

    def call(self, name, *arguments, **options):
        if self.maze is not None:
            return getattr(self.maze, name)(*arguments, **self.query, **options)
        return getattr(fastmaze, name)(self.grid, *arguments, **self.rules, **self.query, **options)

    def world(self, starts=(), goals=(), **options):
        """Kept, since a world remembers the moves that it has worked out."""
        ends = (frozenset(starts), frozenset(goals)) if self.query.get("open_ends") else ()
        key = ends, repr(options)
        if key not in self.worlds:
            self.worlds[key] = World(self.grid, *ends, **self.rules, **self.query, **options)
        return self.worlds[key]


def pick(rng, *choices):
    return choices[rng.integers(len(choices))]


def random_cell(rng, shape):
    return tuple(rng.integers(shape).tolist())


def random_grid(rng, shape, walls):
    return (rng.random(shape) < walls).astype(np.uint8)


HEX = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)]
STAIRS = [(0, 0, 1), (0, 1, 0), (0, 0, -1), (0, -1, 0), (1, 0, 1), (-1, 0, -1)]


def random_offset(rng, ndim):
    offset = tuple(rng.integers(-3, 4, ndim).tolist())
    return offset if any(offset) else random_offset(rng, ndim)


def random_moves(rng, ndim):
    offsets = {random_offset(rng, ndim) for _ in range(rng.integers(1, 7))}
    far = pick(rng, (0, 0, 5), (1, -30, 1), (0, 10**30, 0))
    own = [*sorted(offsets), far[-ndim:]]
    around = offsets_of(ndim, 3**ndim - 1)
    near = [around[i] for i in rng.permutation(len(around))[: pick(rng, 3, 6, 26, 26)]]
    if ndim == 2:
        return pick(rng, 4, 4, 8, 8, 8, 8, 16, 16, KNIGHT, HEX, HEX[::-1], own, near, near)
    return pick(rng, 4, 8, 16, 6, 6, 18, 18, 26, 26, STAIRS, own, near)


def random_cost(rng, shape):
    floats = rng.random(shape) * 3 + pick(rng, 0, 0.1, 1)
    float_type = pick(rng, np.float32, np.float64)
    return pick(
        rng,
        rng.integers(pick(rng, 0, 1, 3), 10, shape, np.uint8),
        rng.integers(200, 256, shape, np.uint8),
        rng.integers(1, 400, shape),
        np.ones(shape, int),
        np.zeros(shape, pick(rng, np.uint8, float_type)),
        np.full(shape, 0.1, float_type),
        floats,
        floats.astype(np.float32),
        rng.choice([0, 0.5, 1, 2, np.inf], shape).astype(float_type),
        (10 ** rng.uniform(-9, 9, shape)).astype(float_type),
    )


def thin_walls(rng, shape, offsets, share=0.2):
    """Exits that are closed from both sides."""
    exits = rng.random((*shape, len(offsets))) > share
    for number, offset in enumerate(offsets):
        if (reverse := tuple(-along for along in offset)) in offsets:
            shift = [along % size for along, size in zip(offset, shape, strict=True)]
            exits[..., offsets.index(reverse)] = np.roll(
                exits[..., number], shift, range(len(shape))
            )
    return exits


def broadcast_shape(rng, shape, count):
    full, by_row = (*shape, count), (1, shape[-2], 1, count)[-len(shape) - 1 :]
    return pick(rng, full, full, (count,), by_row, (*shape, 1))


def random_exits(rng, shape, offsets):
    if rng.random() < 0.4:
        return thin_walls(rng, shape, offsets)
    exits = rng.random(broadcast_shape(rng, shape, len(offsets))) > pick(rng, 0.05, 0.2)
    return pick(rng, exits, exits, np.asfortranarray(exits), exits[::-1])


def random_move_cost(rng, shape, count):
    lengths = random_cost(rng, broadcast_shape(rng, shape, count))
    return pick(rng, lengths, np.asfortranarray(lengths), lengths[::-1])


def random_links(rng, shape):
    pairs = [(random_cell(rng, shape), random_cell(rng, shape)) for _ in range(rng.integers(1, 9))]
    pairs += [pair[::-1] for pair in pairs] * pick(rng, 0, 1)
    costs = pick(rng, [()], [(), (0,), (0.3,), (7,)])
    return [(*pair, *pick(rng, *costs)) for pair in pairs]


def random_rules(rng, shape):
    ndim = len(shape)
    rules = {"moves": (moves := random_moves(rng, ndim))}
    if moves in (8, 18, 26) and rng.random() < 0.45:
        rules["diagonal_cost"] = pick(rng, 1, 1, 1, 1.25, 1.5, 2) if moves == 8 else 1
    elif rng.random() < 0.25:
        sizes = [pick(rng, 0.5, 1, 1, 2, 30, rng.random() + 0.5) for _ in shape]
        rules["spacing"] = pick(rng, sizes[0], tuple(sizes))
    diagonals = [offset for offset in offsets_of(ndim, moves) if is_diagonal(offset)]
    if diagonals and rng.random() < 0.6:
        may_cut = moves != 18 and all(sum(map(abs, offset)) == 2 for offset in diagonals)
        rules["corners"] = pick(rng, "avoid", "ignore", "cut" if may_cut else "ignore")
    if rng.random() < 0.4:
        rules["cost"] = random_cost(rng, shape)
        if rng.random() < 0.5:
            rules["charge"] = pick(rng, "entry", "mean", "mean", "mean")
    if rng.random() < 0.25:
        rules["exits"] = random_exits(rng, shape, offsets_of(ndim, moves))
    if rng.random() < 0.3 and not rules.keys() & {"diagonal_cost", "spacing"}:
        rules["move_cost"] = random_move_cost(rng, shape, len(offsets_of(ndim, moves)))
    if rng.random() < 0.2:
        rules["links"] = random_links(rng, shape)
    if rng.random() < 0.3:
        rules["wrap"] = pick(rng, True, tuple((rng.random(ndim) < 0.5).tolist()))
    return rules


def random_query(rng, shape):
    query = {}
    if rng.random() < 0.4:
        query["blocked"] = [random_cell(rng, shape) for _ in range(rng.integers(6))]
    if rng.random() < 0.4:
        query["max_distance"] = pick(rng, 0, 1, 2.5, 4, 7, 15, 40)
    return query


def random_turns(rng, ndim):
    turns = {"turn_cost": pick(rng, 0, 1e-6, 0.3, 1, 1, 25)}
    return turns | pick(rng, {}, {"heading": random_offset(rng, ndim)})


def random_initial(rng):
    return {
        "initial": [pick(rng, 0, 0, 1, 2.5, 6, 1000, -3, -1000, rng.random()) for _ in range(3)]
    }


def random_case(rng, ndim, default_rules):
    largest = pick(rng, 4, 10, 24 if default_rules else 16) if ndim == 2 else pick(rng, 3, 4, 6)
    shape = tuple(rng.integers(1, largest, ndim, endpoint=True).tolist())
    grid = random_grid(rng, shape, pick(rng, 0, 0.1, 0.25, 0.45))
    rules = {} if default_rules else random_rules(rng, shape)
    query = random_query(rng, shape)
    allowed = World(grid, **rules, **query).open_cells()
    if rng.random() < 0.3 or not allowed:
        query["open_ends"] = True
        allowed = list(np.ndindex(shape))
    if "cost" in rules and rules["cost"].dtype.kind == "f":
        rules["cost"][grid != 0] = pick(rng, np.nan, -9999, 1, 0.01)  # as no-data cells are
    case = Case(
        grid, rules, query, [pick(rng, *allowed) for _ in range(6)], random_cell(rng, shape)
    )
    if rng.random() < 0.25 and "links" not in rules:
        case.turns = random_turns(rng, ndim)
    if rng.random() < 0.25:
        case.initial = random_initial(rng)
    return case


@functools.cache
def random_cases(ndim, count, seed=0):
    """A fifth of them have the default rules, which the fastest kernels serve."""
    rng = np.random.default_rng(seed)
    return [random_case(rng, ndim, default_rules=i % 5 == 0) for i in range(count)]
