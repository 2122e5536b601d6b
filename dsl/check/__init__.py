"""The passes that check a program before anything runs."""
