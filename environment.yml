# The same product from conda-forge. The pinned libraries are those that shape a stored result.
name: gabp
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - numpy=2.4
  - numba=0.68
  - scipy=1.17
  - pandas=3
  - scikit-learn=1.9
  - scikit-fem=12
  - matplotlib-base=3.11
  - seaborn-base=0.13
  - jupyterlab=4
  - ipywidgets=8
  - papermill=2.7
  - nbval=0.11
  - pip
  - pip:
      - --editable .[dev]
