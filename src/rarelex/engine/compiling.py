"""The decorator of the compiled functions that Python calls. Importing this loads Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def compiled(**options: Any) -> Callable[[Kernel], Kernel]:
    """Numba's `njit`, without the GIL, and cached on disk if there is a place to write to."""

    def decorate(function: Kernel) -> Kernel:
        try:
            return cast(Kernel, njit(nogil=True, cache=True, **options)(function))
        except RuntimeError:  # Both the installation and the home folder are read-only.
            return cast(Kernel, njit(nogil=True, **options)(function))

    return decorate
