"""BP and GA-BP neural networks for civil engineering."""

import lazy_loader

# The names in __init__.pyi load on first use, so that `gabp --help` waits for no numerical library.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
