"""``python -m gabp`` is the ``gabp`` command."""

from gabp.cli.app import main

if __name__ == "__main__":
    main()
