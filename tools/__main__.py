"""`python -m advc.tools` is `advc`."""

from advc.tools.cli import main

if __name__ == "__main__":
    main()
