"""The array type of the numerical code, and the way in which its kernels are compiled.

The first use after installing waits for the compiler, so kernels are written as loops over
numbers. An array expression, a sort or an assignment of one array to a slice of another takes
Numba up to two seconds to compile.
"""

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from gabp.caches import cached_njit

Array = NDArray[np.float64]
compiled = cached_njit(error_model="numpy")
#: For a kernel that makes no array and returns none. Numba then counts no references to arrays,
#: which on a small table takes as long as the arithmetic.
in_place = cached_njit(error_model="numpy", _nrt=False)
#: For a function that only `in_place` kernels call. It is compiled into them.
kernel_part = register_jitable(error_model="numpy", _nrt=False, forceinline=True)
