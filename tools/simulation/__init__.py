"""`advc simulate`: `runs` says what to play, `playing` plays it, `workers` spreads it, and `report` tells of it."""
