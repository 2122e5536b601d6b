"""The language server. `server.py` speaks the protocol, and each feature has a file of its own."""
