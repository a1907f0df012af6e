"""``gabp design``: a problem file, the record of its runs, and the rounds that add to it."""
