"""One module for each command, named for it, with its click command in `command`."""
