"""The drawing tools that the games share: a canvas, weather sprites and charts."""
