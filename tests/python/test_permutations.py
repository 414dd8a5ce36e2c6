"""distinct_permutations, against itertools."""

import itertools

import pytest

from playout import InputError, distinct_permutations


@pytest.mark.parametrize("items", ["", "KKW", "BANANA", [10, 300, 10, 200], [(2,), (1,), (2,)]])
def test_they_are_the_distinct_ones_of_itertools_in_order(items):
    for r in [None, *range(len(items) + 2)]:
        expected = sorted(set(itertools.permutations(items, r)))
        assert list(distinct_permutations(iter(items), r)) == expected
        # Here each tuple is dropped before the next is asked for.
        assert list(map(hash, distinct_permutations(items, r=r))) == list(map(hash, expected))


def test_items_need_not_be_sortable_or_hashable():
    assert list(distinct_permutations(["a", 1, "a"], 2)) == [("a", "a"), ("a", 1), (1, "a")]
    assert list(distinct_permutations([{}, [], {}], 1)) == [({},), ([],)]


def test_a_huge_walk_starts_at_once_and_a_negative_length_is_refused():
    assert next(distinct_permutations(range(1000))) == tuple(range(1000))
    with pytest.raises(InputError):
        distinct_permutations("AB", -1)


@pytest.mark.parametrize("items", [
    [2, 2.0, "a"], [1, True, 2], [0.0, 1, -0.0, False, True], [[], 1, [], 1.0], [2.0, 2, 2, 3]])
def test_every_tuple_holds_the_very_items_given(items):
    for r in range(len(items) + 1):
        # Of tuples that are equal, itertools gives first the one that keeps equal items in order.
        expected = []
        expected += (each for each in itertools.permutations(items, r) if each not in expected)
        assert sorted([*map(id, each)] for each in distinct_permutations(items, r)) == sorted(
            [*map(id, each)] for each in expected)
