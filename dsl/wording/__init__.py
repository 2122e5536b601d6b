"""Writes a thing's rules text from its effects, so that a card cannot say one thing and do another."""

from advc.dsl.wording.things import Entry, Row, entries, rules_text, sets_text

__all__ = ["Entry", "Row", "entries", "rules_text", "sets_text"]
