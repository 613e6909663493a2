"""The drawings themselves. `canvas.sprite` says how to read them."""
