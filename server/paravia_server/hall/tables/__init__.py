"""Tables: opening and finding them, seating, the owner's controls, and committing changes."""
