"""The commands, and all else that talks to people or to other programs."""
