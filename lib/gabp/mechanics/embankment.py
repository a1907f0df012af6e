"""The section of a reinforced embankment on level ground, and its finite-element mesh.

The toe is the origin. The face rises to the right, and the ground lies below ``y = 0``.
"""

from dataclasses import dataclass

import numpy as np
from skfem import MeshQuad

from gabp.mechanics.mohr_coulomb import MohrCoulomb


@dataclass(frozen=True)
class Geogrid:
    """Horizontal layers of geogrid that start at the face and wrap around it.

    Parameters
    ----------
    spacing_m, length_m
        The height of fill between layers, and their reach from the face.
    wrap_m
        The further length that covers the face and folds back into the fill, anchoring the layer.
    stiffness_kN_m, strength_kN_m
        One layer's axial stiffness (modulus times thickness) and the tension that breaks it.
    bond_kPa_m
        The shear stress between a layer and the fill for each metre of slip.
    adhesion_kPa, friction_deg
        The shear strength of each of a layer's two sides.
    """

    spacing_m: float
    length_m: float
    wrap_m: float
    stiffness_kN_m: float
    strength_kN_m: float
    bond_kPa_m: float
    adhesion_kPa: float
    friction_deg: float


@dataclass(frozen=True)
class Embankment:
    """A fill with one plane face, on a layer of ground over a rigid base.

    Parameters
    ----------
    height_m, slope_run
        The face rises by ``height_m`` at a slope of 1 vertical to ``slope_run`` horizontal.
    crest_m
        The distance from the top of the face to the plane of symmetry behind it.
    depth_m
        The thickness of the ground.
    fill, ground, fill_kN_m3, ground_kN_m3
        The two materials and their unit weights.
    geogrid
        The reinforcement, if any.
    """

    height_m: float
    slope_run: float
    crest_m: float
    depth_m: float
    fill: MohrCoulomb
    ground: MohrCoulomb
    fill_kN_m3: float
    ground_kN_m3: float
    geogrid: Geogrid | None = None

    @property
    def width_m(self) -> float:
        """The distance from the toe to the plane of symmetry."""
        return self.slope_run * self.height_m + self.crest_m

    def mesh(self, lifts: int, columns: int) -> MeshQuad:
        """Mesh the section with one row of quadrilaterals for each lift, finest at the face.

        Every design gets the same elements, stretched, so results vary smoothly with the design.
        """
        below = -self.depth_m * np.array([1, 0.5, 0.1])
        ahead = -self.height_m * np.array([1, 0.2, 0.06])
        levels = np.concatenate([below, np.linspace(0, self.height_m, lifts + 1)])
        face = self.slope_run * np.maximum(levels, 0)[:, None]
        grading = np.expm1(np.linspace(0, 2, columns + 1)) / np.expm1(2)
        x = np.hstack([face + ahead, face + grading * (self.width_m - face)])

        node = np.arange(x.size).reshape(x.shape)
        corners = np.array([node[:-1, :-1], node[:-1, 1:], node[1:, 1:], node[1:, :-1]])
        solid = np.ones(corners.shape[1:], dtype=bool)
        solid[len(below) :, : len(ahead)] = False
        used, elements = np.unique(corners[:, solid].ravel(), return_inverse=True)
        points = np.array([x.ravel()[used], levels[used // x.shape[1]]])
        return MeshQuad(points, elements.reshape(4, -1))
