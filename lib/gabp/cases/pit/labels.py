"""Names for the pit's columns in figures and claims."""

NAMES = {
    "soil_modulus_MPa": "Fill modulus",
    "friction_deg": "Friction angle",
    "cohesion_kPa": "Cohesion",
    "wall_modulus_GPa": "Wall modulus",
    "wall_poisson": "Wall Poisson's ratio",
    "slab_modulus_GPa": "Slab modulus",
    "settlement_mm": "Settlement",
    "wall_displacement_mm": "Wall displacement",
}
#: The same names in the middle of a sentence.
PHRASES = {column: name[0].lower() + name[1:] for column, name in NAMES.items()}
_UNITS = {"MPa": " (MPa)", "kPa": " (kPa)", "GPa": " (GPa)", "deg": " (°)", "mm": " (mm)"}
LABELS = {column: name + _UNITS.get(column.split("_")[-1], "") for column, name in NAMES.items()}
