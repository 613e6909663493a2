"""The drawing tools that the games share: a canvas and weather sprites."""
