"""A seeded monkey, which types anything anywhere at a server in its own process.

python -m benchmarks.monkey [--seed 1] [--steps 20000]
"""
