"""The opening of a decision on the page."""

from paravia_protocol.blocks import Block, Heading, prose


def asking(question: str, stakes: str) -> tuple[Block, ...]:
    """Return a question and what hangs on it. The page swaps this pair for an open fold's."""
    return Heading(question), prose(stakes, code="stakes")
