import pytest
from scipy.ndimage import maximum_filter, minimum_filter

from gabp.batch.agreement import COLOUR_LEVELS, pixels


def same_ink(first, second):
    """Whether two pictures have the same ink, to within one pixel's shift.

    Another processor's last digit can round a marker or a line to the next pixel. So a pixel is
    new ink only if it is lighter or darker than all nine around its place in the other picture.
    """
    a, b = pixels(first), pixels(second)
    if a.shape != b.shape:
        return False
    for one, other in (a, b), (b, a):
        darkest, lightest = minimum_filter(other, (3, 3, 1)), maximum_filter(other, (3, 3, 1))
        if (one < darkest - COLOUR_LEVELS).any() or (one > lightest + COLOUR_LEVELS).any():
            return False
    return True


@pytest.fixture(scope="session")
def look_alike():
    return same_ink
