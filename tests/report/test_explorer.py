import pandas as pd

from gabp.report import explorer


def test_sliders_redraw_and_the_still_view_makes_no_widget(monkeypatch):
    drawn, widgets = [], []
    monkeypatch.setattr(explorer, "display", widgets.append)

    def view(width):
        drawn.append(width)
        return pd.DataFrame({"width": [width]})

    sliders = {"width": explorer.Slider(0, 10, 4, 1)}
    explorer.explore(view, sliders, interactive=False)
    assert (drawn, widgets) == ([4], [])
    explorer.explore(view, sliders, interactive=True)
    widgets[0].children[0].value = 7
    assert drawn == [4, 4, 7]
