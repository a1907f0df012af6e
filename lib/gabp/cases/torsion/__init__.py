"""Lyu et al. (2022): BP and GA-BP networks, with a k-fold start, for beams in torsion."""
