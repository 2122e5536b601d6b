"""The bundled library: rule sets, heroes and adventures, all of them `.adv` files."""
