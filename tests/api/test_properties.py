"""Every search agrees with the reference, under random mixes of rules and query options."""

import dataclasses

import pytest

from fastmaze import Maze
from tests.support.cases import random_cases
from tests.support.checks import CHECKS, repickled

pytestmark = pytest.mark.many_cases
every_check = pytest.mark.parametrize("check", CHECKS)
in_thirds = pytest.mark.parametrize("third", range(3))


@in_thirds
@every_check
@pytest.mark.usefixtures("processor")
def test_in_two_dimensions(check, third):
    for case in random_cases(ndim=2, count=300)[third::3]:
        check(case)


@in_thirds
@every_check
def test_in_three_dimensions(check, third):
    for case in random_cases(ndim=3, count=150)[third::3]:
        check(case)


@in_thirds
@every_check
def test_through_a_pickled_maze(check, third):
    cases = random_cases(ndim=2, count=300)[:150] + random_cases(ndim=3, count=150)[:75]
    for case in cases[third::3]:
        check(dataclasses.replace(case, maze=repickled(Maze(case.grid, **case.rules))))
