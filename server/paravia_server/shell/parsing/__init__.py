"""This package parses what people type: words, amounts, dates and table settings."""
