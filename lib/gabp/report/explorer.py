"""Sliders over a design in JupyterLab, and a still view everywhere else."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import pandas as pd
from IPython.display import display

from gabp.report.rendering import show
from gabp.report.style import Plot


class Slider(NamedTuple):
    low: float
    high: float
    value: float
    step: float


def explore(
    view: Callable[..., Plot | pd.DataFrame], sliders: Mapping[str, Slider], interactive: bool
) -> None:
    """Show ``view(**values)``, redrawn as the sliders move if ``interactive``.

    Widgets differ on every run and do not render on a repository page, so batch runs and committed
    notebooks show the view at the sliders' starting values.
    """
    if not interactive:
        print(", ".join(f"{name} = {slider.value:g}" for name, slider in sliders.items()))
        show(view(**{name: slider.value for name, slider in sliders.items()}))
        return
    import ipywidgets

    controls = {
        name: ipywidgets.FloatSlider(
            value=slider.value,
            min=slider.low,
            max=slider.high,
            step=slider.step,
            description=name,
            continuous_update=False,
            readout_format=".2f" if slider.step < 1 else ".0f",
            style={"description_width": "14em"},
            layout={"width": "38em"},
        )
        for name, slider in sliders.items()
    }
    output = ipywidgets.interactive_output(lambda **values: show(view(**values)), controls)
    display(ipywidgets.VBox([*controls.values(), output]))
