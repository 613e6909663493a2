"""The guided reign that `learn` plays."""
