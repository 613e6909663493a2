"""A game in progress: orders, plans, regents and turn clocks, all as changes to a draft."""
