"""HashLife's inner loops.

The recursion runs on an explicit stack, one frame per level, so it can stop at any moment for a
garbage collection or a cancel and then go on. A frame works on a batch of squares at once, since
squares of one level never need each other's results.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.model.engines.hashlife.table import (
    BRANCH,
    FULL_RESULT,
    LEAF,
    PLACE_IN_BATCH,
    REST_OF_LEAF,
    SHORT_EXPONENT,
    SHORT_RESULT,
    UNKNOWN,
    Memo,
    Squares,
    apart,
    branch_tag,
    enter,
    expect,
    expect_leaf,
    find_branches,
    find_leaves,
    halves,
    leaf_tag,
    pair,
    place_of,
    straddle,
)
from game.model.geometry import Ints
from game.model.native.kernels import inline, kernel
from game.model.native.machine import call

Flags = NDArray[np.bool_]

OWNERS, PARTS_EACH, CURSOR, WAITING = range(4)
"""A frame's counts."""


class Stack(NamedTuple):
    """Each array has a row for each level."""

    owners: Annotated[Squares, 2]
    """The batch of squares whose results are wanted."""
    parts: Annotated[Squares, 2]
    """For each owner nine smaller squares, and later four. Each is replaced by its result."""
    waiting: Annotated[Squares, 2]
    """The places of the parts that the frame below is working on."""
    counts: Annotated[Ints, 2]


class Stepping(NamedTuple):
    """The rule's code for leaves, and scratch space for a batch."""

    address: int
    entries: NDArray[np.int32]
    cells: Annotated[Ints, 2]
    keys: Ints
    found: Ints


@kernel
def evolve(
    table: Memo,
    stepping: Stepping,
    stack: Stack,
    level: int,
    exponent: int,
    effort: int,
    room: int,
) -> int:
    """Work on from the frame at `level`, while `room` rows are not all used; return the level.

    The top frame's only part is the root. The work is done once that is replaced by its result.
    """
    while effort > 0 and table.used[0] <= room:
        counts = stack.counts[level]
        if counts[CURSOR] < counts[OWNERS] * counts[PARTS_EACH]:
            owners = _gather(table, stack, level, exponent)
            effort -= owners
            if owners and level == table.leaf_level + 2:
                _run_leaves(table, stepping, stack.owners[level - 1], owners, exponent)
                _finish(table, stepping, stack, level - 1, exponent)
            elif owners:
                level -= 1
                _first_half(table, stepping, stack, level)
        elif counts[PARTS_EACH] == 9:
            _second_half(table, stepping, stack, level, exponent)
        elif counts[PARTS_EACH] == 4:
            parts = stack.parts[level]
            for at in range(2 * counts[OWNERS]):
                stepping.keys[at] = pair(parts[2 * at], parts[2 * at + 1])
            find_branches(table, stepping.keys, stepping.found, counts[OWNERS])
            _finish(table, stepping, stack, level, exponent)
            level += 1
        else:
            break
    return level


@inline
def _result(table: Memo, square: int, level: int, exponent: int) -> int:
    """Of a square at this level, or UNKNOWN."""
    words = table.words
    if exponent >= level - 2 or not square:
        return int(words[place_of(square, FULL_RESULT)])
    is_known = words[place_of(square, SHORT_EXPONENT)] == exponent + 1
    return int(words[place_of(square, SHORT_RESULT)]) if is_known else UNKNOWN


@inline
def _gather(table: Memo, stack: Stack, level: int, exponent: int) -> int:
    """Replace parts by their results, until the frame below has a batch of those with none yet."""
    counts, parts, batch = stack.counts[level], stack.parts[level], stack.owners[level - 1]
    cursor, end = counts[CURSOR], counts[OWNERS] * counts[PARTS_EACH]
    owners = waiting = 0
    places = stack.waiting[level]
    while cursor < end and owners < len(batch):
        first, most = waiting, waiting + len(batch) - owners
        while cursor < end and waiting < most:  # Which are known is too random for a branch.
            square = parts[np.uint64(cursor)]
            result = _result(table, square, level - 1, exponent)
            is_unknown = result == UNKNOWN
            parts[np.uint64(cursor)] = result & (square | is_unknown - 1)
            places[np.uint64(waiting)] = cursor
            cursor, waiting = cursor + 1, waiting + is_unknown
        for at in range(first, waiting):
            square = parts[places[np.uint64(at)]]
            # A place left from an earlier batch does no harm, as it is checked.
            place = table.words[place_of(square, PLACE_IN_BATCH)]
            if place >= owners or batch[place] != square:
                table.words[place_of(square, PLACE_IN_BATCH)], batch[owners] = owners, square
                owners += 1
                for quadrant in range(4):
                    expect(table, table.words[place_of(square, quadrant)])
    counts[CURSOR], counts[WAITING], stack.counts[level - 1, OWNERS] = cursor, waiting, owners
    return owners


@inline
def _first_half(table: Memo, stepping: Stepping, stack: Stack, level: int) -> None:
    """Give each owner as parts the nine overlapping half-size squares inside it."""
    counts, parts, keys = stack.counts[level], stack.parts[level], stepping.keys
    for owner in range(counts[OWNERS]):
        north, south = halves(table, stack.owners[level, owner])
        (nw, ne), (sw, se) = apart(north), apart(south)
        (nw_north, nw_south), (ne_north, ne_south) = halves(table, nw), halves(table, ne)
        (sw_north, sw_south), (se_north, se_south) = halves(table, sw), halves(table, se)
        top, upper = straddle(nw_north, ne_north), straddle(nw_south, ne_south)
        lower, bottom = straddle(sw_north, se_north), straddle(sw_south, se_south)
        between = top, upper, nw_south, sw_north, upper, lower, ne_south, se_north, lower, bottom
        for at in range(10):
            keys[10 * owner + at] = between[at]
        for at in range(4):
            parts[9 * owner + (0, 2, 6, 8)[at]] = (nw, ne, sw, se)[at]
    find_branches(table, keys, stepping.found, 5 * counts[OWNERS])
    for owner in range(counts[OWNERS]):
        for at in range(5):
            parts[9 * owner + (1, 3, 4, 5, 7)[at]] = stepping.found[5 * owner + at]
    counts[PARTS_EACH], counts[CURSOR] = 9, 0


@inline
def _second_half(table: Memo, stepping: Stepping, stack: Stack, level: int, exponent: int) -> None:
    """Turn nine results into four squares: to be run again, or for a short step just cropped."""
    counts, parts, keys = stack.counts[level], stack.parts[level], stepping.keys
    count, is_full = 4 * counts[OWNERS], exponent >= level - 2
    for owner in range(counts[OWNERS]):
        for quadrant in range(4):
            at, key = 9 * owner + (0, 1, 3, 4)[quadrant], 2 * (4 * owner + quadrant)
            keys[key] = pair(parts[at], parts[at + 1])
            keys[key + 1] = pair(parts[at + 3], parts[at + 4])
    if not is_full and level == table.leaf_level + 2:
        _step_leaves(table, stepping, count, 0)
    else:
        for at in range(0 if is_full else count):
            (nw, ne), (sw, se) = apart(keys[2 * at]), apart(keys[2 * at + 1])
            keys[2 * at] = straddle(halves(table, nw)[1], halves(table, ne)[1])
            keys[2 * at + 1] = straddle(halves(table, sw)[0], halves(table, se)[0])
        find_branches(table, keys, stepping.found, count)
    for at in range(count):
        parts[at] = stepping.found[at]
    counts[PARTS_EACH], counts[CURSOR] = 4, 0 if is_full else count


@inline
def _run_leaves(table: Memo, stepping: Stepping, batch: Squares, count: int, exponent: int) -> None:
    for at in range(count):
        stepping.keys[2 * at], stepping.keys[2 * at + 1] = halves(table, batch[at])
    _step_leaves(table, stepping, count, 1 << min(exponent, table.leaf_level - 1))


@inline
def _step_leaves(table: Memo, stepping: Stepping, count: int, steps: int) -> None:
    """For each key of four leaves, find the leaf in their middle some steps later."""
    for at in range(2 * count):
        for leaf in apart(stepping.keys[at]):
            expect_leaf(table, leaf)
    for at in range(count):
        north, south, made = stepping.keys[2 * at], stepping.keys[2 * at + 1], stepping.cells[at]
        call(stepping.address, table.words, north, south, made, steps, stepping.entries)
    find_leaves(table, stepping.cells, stepping.found, count)


@inline
def _finish(table: Memo, stepping: Stepping, stack: Stack, level: int, exponent: int) -> None:
    """Remember the results just found for a frame's owners, and hand them to the frame above."""
    for at in range(stack.counts[level, OWNERS]):
        owner = stack.owners[level, at]
        if exponent >= level - 2:
            table.words[place_of(owner, FULL_RESULT)] = stepping.found[at]
        else:
            table.words[place_of(owner, SHORT_RESULT)] = stepping.found[at]
            table.words[place_of(owner, SHORT_EXPONENT)] = exponent + 1
    parts = stack.parts[level + 1]
    for place in stack.waiting[level + 1, : stack.counts[level + 1, WAITING]]:
        parts[place] = _result(table, parts[place], level, exponent)


@kernel
def padded(table: Memo, stepping: Stepping, square: int) -> int:
    """The square a level up with this one in its middle, and nothing else."""
    north, south = halves(table, square)
    (nw, ne), (sw, se) = apart(north), apart(south)
    keys, found = stepping.keys, stepping.found
    for at, both in enumerate((0, nw << 32, 0, ne, sw << 32, 0, se, 0)):
        keys[at] = both
    find_branches(table, keys, found, 4)
    keys[0], keys[1] = pair(found[0], found[1]), pair(found[2], found[3])
    find_branches(table, keys, found, 1)
    return int(found[0])


@kernel
def cropped(table: Memo, stepping: Stepping, square: int) -> int:
    """The reverse of `padded`, or UNKNOWN if there are cells outside the middle."""
    for quadrant in range(4):
        outer = table.words[place_of(square, quadrant)]
        for corner in range(4):
            inner = table.words[place_of(outer, corner)]
            if corner == 3 - quadrant:
                stepping.found[quadrant] = inner
            elif inner:
                return UNKNOWN
    keys, found = stepping.keys, stepping.found
    keys[0], keys[1] = pair(found[0], found[1]), pair(found[2], found[3])
    find_branches(table, keys, found, 1)
    return int(found[0])


@kernel
def join_all(table: Memo, keys: Ints, found: Ints) -> None:
    find_branches(table, keys, found, len(found))


@kernel
def leaf_all(table: Memo, cells: Annotated[Ints, 2], found: Ints) -> None:
    find_leaves(table, cells, found, len(found))


@kernel
def reindex(table: Memo, old_index: Ints) -> None:
    """Fill an empty index from a smaller one. Both are in order of hash, so this streams."""
    for entry in old_index:
        if entry:
            enter(table, entry)


@kernel
def mark(table: Memo, keep: Flags, recent: int) -> None:
    """Extend `keep` to the squares from `recent` on and their results, and to all their parts."""
    for square in range(recent, table.used[0]):
        keep[square] |= table.kinds[square] != REST_OF_LEAF
        result = table.words[place_of(square, FULL_RESULT)]
        if table.kinds[square] == BRANCH and result != UNKNOWN:
            keep[result] = True
    for square in range(table.used[0] - 1, table.leaf_rows - 1, -1):
        if keep[square] and table.kinds[square] == BRANCH:
            for quadrant in range(4):
                keep[table.words[place_of(square, quadrant)]] = True
        elif keep[square]:
            for row in range(table.leaf_rows):
                keep[square + row] = True


@kernel
def compact(table: Memo, keep: Flags, renumbered: Squares) -> None:
    """Move the kept squares to their new numbers and enter them in an empty index."""
    for old in range(table.leaf_rows, len(keep)):
        if not keep[old]:
            continue
        new = int(np.int64(renumbered[old]))
        kind = table.kinds[new] = table.kinds[old]
        if kind == LEAF:  # Before the move, as its other rows have yet to follow.
            enter(table, leaf_tag(table, table.pairs[4 * old :]) << 32 | new)
        for at in range(4):
            table.pairs[4 * new + at] = table.pairs[4 * old + at]
        if kind == BRANCH:
            for word in range(SHORT_EXPONENT):
                other = table.words[place_of(new, word)]
                is_kept = other != UNKNOWN and keep[other]
                table.words[place_of(new, word)] = renumbered[other] if is_kept else UNKNOWN
            enter(table, branch_tag(*halves(table, new)) << 32 | new)
