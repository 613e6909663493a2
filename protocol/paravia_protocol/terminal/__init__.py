"""Key decoding, line editing and drawing for a terminal, whichever door it comes through."""
