"""Print-and-play: one page of HTML with all that an adventure needs on the table, made from its kinds and members."""
