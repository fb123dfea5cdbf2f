import gc

import numpy as np
import pytest

from game.model.native.arguments import Packed
from tests.model.native.sample_kernels import Mixture, Span, is_odd, show


def mixture():
    return Mixture(
        flags=np.array([False, True]),
        is_on=True,
        cube=np.arange(3 * 4 * 5, dtype=np.uint16).reshape(3, 4, 5),
        span=Span(-7, 2**62),
        weights=np.array([[0, 0, 0], [2.25, 0, 0]], np.float32),
    )


def test_every_kind_of_argument_arrives_in_its_place():
    seen = np.zeros(13, np.int64)
    assert show(mixture(), -(2**40), False, seen) == -(2**40)
    assert seen.tolist() == [3, 4, 5, 52, 1, 0, -7, 2**62, 1, 9, 40, 63, 24]


def test_a_packed_record_may_hold_a_read_only_array():
    record, seen = mixture(), np.zeros(13, np.int64)
    record.cube.flags.writeable = False
    show.bound(Packed(record))(1, True, seen)
    assert seen[3] == 52


def test_a_bound_kernel_keeps_its_arrays():
    bound, seen = show.bound(mixture(), 6), np.zeros(13, np.int64)
    gc.collect()
    litter = [np.full(60, 999, np.uint16) for _ in range(50)]
    assert bound(True, seen) == 6
    assert seen[3] == 52 not in litter[0]


@pytest.mark.parametrize(
    "seen",
    [np.zeros(13, np.int32), np.zeros((13, 1), np.int64), np.zeros(26, np.int64)[::2], [0] * 13],
)
def test_an_array_of_the_wrong_kind_never_reaches_machine_code(seen):
    with pytest.raises(TypeError, match="contiguous 1-D array of int64"):
        show(mixture(), 0, True, seen)


def test_results_and_exceptions_come_back():
    assert (is_odd(3), is_odd(4)) == (True, False)
    with pytest.raises(RuntimeError, match="is_odd"):
        is_odd(-1)
