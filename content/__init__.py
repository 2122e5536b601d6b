"""The bundled rule sets and adventures, all in `.adv` files."""
