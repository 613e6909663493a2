"""The layout of blocks as lines of a given width, for the scroll and spoken presentations."""

import textwrap
from collections.abc import Iterable, Sequence
from functools import lru_cache

import wcwidth
from msgspec.structs import replace
from wcwidth import width

from paravia_protocol.blocks import (
    Block,
    Chart,
    Choices,
    Fact,
    Facts,
    Glossary,
    Grid,
    Heading,
    Link,
    Page,
    Prose,
    QrCode,
    Role,
    Span,
)
from paravia_protocol.picture import Picture, qr_picture
from paravia_protocol.scenes import Cue
from paravia_protocol.terminal import charts, pictures
from paravia_protocol.terminal.capabilities import (
    Capabilities,
    Charset,
    Painter,
    Presentation,
    fit,
    painter,
)

WIDEST_TEXT = 100  # longer lines are hard to read
LEAST_BESIDE = 16  # columns that a note needs to stand beside its label


@lru_cache(maxsize=512)  # an open sheet or history asks for all its pages at every redraw
def lines_of(page: Page, capabilities: Capabilities) -> tuple[str, ...]:
    """Return the page's lines. None reaches the last column, where terminals wrap differently."""
    return tuple(Layout(capabilities, min(WIDEST_TEXT, capabilities.width - 1)).all(page.blocks))


class Layout:
    """Lays out blocks for one set of capabilities and one width."""

    def __init__(self, capabilities: Capabilities, room: int) -> None:
        self._is_spoken = capabilities.view is Presentation.SPOKEN
        self._capabilities = replace(capabilities, colours=0) if self._is_spoken else capabilities
        self._paint = painter(self._capabilities)
        self._room = room

    def all(self, blocks: Sequence[Block]) -> list[str]:
        if self._is_spoken:
            said = (fit(s, self._capabilities.charset) for b in blocks for s in _sentences(b))
            return [line for sentence in said for line in self._wrap(sentence, hanging=True)]
        lines: list[str] = []
        before = None
        for block in blocks:
            if (
                isinstance(block, Facts)
                and isinstance(before, Picture)
                and (beside := self._beside(before, block))
            ):
                lines[-len(before.rows) :] = beside
            else:
                lines += self._visual(block)
            before = block
        return lines

    def _beside(self, picture: Picture, facts: Facts) -> list[str] | None:
        """Return the picture with the facts to its right, or None if a fact would wrap."""
        left = len(picture.rows[0]) + 1
        if self._room - left < 2 * LEAST_BESIDE:
            return None
        right = Layout(self._capabilities, self._room - left).all([facts])
        if len(right) > len(facts.facts):
            return None
        pairs = pictures.beside(pictures.padded(picture, self._capabilities), right)
        return [(row + fact).rstrip() for row, fact in pairs]

    def _visual(self, block: Block) -> Iterable[str]:
        match block:
            case Prose():
                return self._prose(block)
            case Heading(text):
                return ["", *self._heading(text)]
            case Facts():
                return self._facts(block)
            case Choices():
                return self._choices(block)
            case Picture():
                return pictures.draw(block, self._capabilities)
            case Chart():
                drawn = pictures.draw(charts.picture(block, self._room), self._capabilities)
                return [*drawn, *self._wrap(self._paint(charts.legend(block)))]
            case Grid():
                return self._grid(block)
            case Glossary(entries):
                return self._pairs([(self._paint(a, Role.COMMAND), b) for a, b in entries])
            case Link(address, label, lines) if lines:
                rows = self._paint(f"{label}:", Role.STRONG), *map(self._paint, (*lines, address))
                return [part for row in rows for part in self._wrap(row)]
            case Link(address, label):
                return self._wrap(f"{self._paint(label)}: {self._paint(address, Role.COMMAND)}")
            case QrCode(_, label, modules):
                return self._qr_code(qr_picture(modules, label))
            case Cue():
                return ()

    def _prose(self, block: Prose) -> Sequence[str]:
        line = _painted(block.spans, self._paint)
        if width(line) > self._room:
            return _long_prose(block, self._capabilities, self._room)
        return [line]

    def _qr_code(self, code: Picture) -> Iterable[str]:
        in_pixels = self._capabilities.colours and self._capabilities.charset is not Charset.ASCII
        fits = len(code.rows[0]) <= self._room
        return pictures.draw(code, self._capabilities) if in_pixels and fits else ()

    def _wrap(self, text: str, indent: int = 0, hanging: bool = False) -> list[str]:
        room = self._room - indent
        if width(text) <= room:
            return [text]
        return _wrapped(text, room, "  " if hanging else "")

    def _heading(self, text: str) -> list[str]:
        *lines, last = self._wrap(self._paint(text, Role.HEADING))
        stroke = "-" if self._capabilities.charset is Charset.ASCII else "─"
        rule = self._paint(stroke * (min(self._room, 79) - width(last) - 1), Role.FAINT)
        return [*lines, f"{last} {rule}" if rule else last]

    def _pairs(self, pairs: Sequence[tuple[str, str]]) -> list[str]:
        indent = self._indent([width(label) for label, _ in pairs])
        return [line for label, note in pairs for line in self._pair(label, note, indent)]

    def _indent(self, labels: list[int]) -> int:
        """Return the column for notes beside labels of these widths, ignoring any too wide."""
        return max([w for w in labels if w <= self._room - LEAST_BESIDE], default=0) + 3

    def _pair(self, label: str, note: str, indent: int, role: Role = Role.PLAIN) -> list[str]:
        """Return a label with its note beside it, or under it if the label is too long."""
        plain = self._wrap(fit(note, self._capabilities.charset), indent) if note else []
        notes = [self._paint(line, role) for line in plain]
        if notes and (gap := indent - 1 - width(label)) > 1:
            lines = [f" {label}{' ' * gap}{notes.pop(0)}"]
        else:
            lines = [" " + line for line in self._wrap(label, 1)]
        return lines + [" " * indent + line for line in notes]

    def _facts(self, block: Facts) -> list[str]:
        left = self._widest([fact.label for fact in block.facts])
        right = min(self._widest([fact.value for fact in block.facts]), self._room - 2 - left)
        lines: list[str] = []
        for fact in block.facts:
            lines += _fact_lines(fact, left, right, self._capabilities, self._room)
        return lines

    def _widest(self, texts: list[str]) -> int:
        return max([width(fit(text, self._capabilities.charset)) for text in texts], default=0)

    def fact(self, fact: Fact, left: int, right: int) -> list[str]:
        value = self._paint(fact.value, Role.STRONG if fact.role is Role.PLAIN else fact.role)
        label = f"{wcwidth.ljust(self._paint(fact.label), left)} {wcwidth.rjust(value, right)}"
        return self._pair(label, fact.note, self._indent([left + 1 + right]), Role.FAINT)

    def _choices(self, block: Choices) -> list[str]:
        form = "{0} {1}" if block.numbered else "[{1}]"
        commands = [
            form.format(number, self._paint(choice.command, Role.COMMAND))
            for number, choice in enumerate(block.choices, 1)
        ]
        labels = [choice.label for choice in block.choices]
        if any(labels):
            return self._pairs(list(zip(commands, labels, strict=True)))
        lines: list[str] = []
        used = self._room  # of the last line
        for command in commands:
            if (used := used + 2 + width(command)) <= self._room:
                lines[-1] += "  " + command
            else:
                lines += [" " + line for line in self._wrap(command, 1)]
                used = width(lines[-1])
        return lines

    def _grid(self, grid: Grid) -> Iterable[str]:
        head = tuple(column.label for column in grid.columns)
        rows = [[self._paint(cell) for cell in row] for row in (head, *grid.numbered())]
        widths = {at: max(width(row[at]) for row in rows) for at in range(len(head))}
        shown = [at for at in widths if any(row[at] for row in rows[1:])]
        spare = [at for at in shown if grid.columns[at].optional]
        while sum(widths[at] + 2 for at in shown) > self._room:
            if not spare:
                records = (self._paint(" ".join(_labelled(grid, row))) for row in grid.numbered())
                return [line for record in records for line in self._wrap(record, hanging=True)]
            shown.remove(spare.pop())

        def line(row: list[str]) -> str:
            pads = [wcwidth.rjust if column.numeric else wcwidth.ljust for column in grid.columns]
            return "  ".join(pads[at](row[at], widths[at]) for at in shown).rstrip()

        lines = [self._paint("  " + line(rows[0]), Role.FAINT)]
        for at, row in enumerate(rows[1:]):
            marked = at == grid.marked
            lines.append(self._paint("> " + line(row), Role.STRONG) if marked else "  " + line(row))
        return lines


@lru_cache(maxsize=256)  # wrapping is the slowest step, and much of the prose recurs
def _long_prose(block: Prose, capabilities: Capabilities, room: int) -> tuple[str, ...]:
    plain, paint = "".join([span.text for span in block.spans]), painter(capabilities)
    hang = "  " if block.hanging else ""
    if not (plain.isascii() and plain.isprintable()):
        return tuple(_wrapped(_painted(block.spans, paint), room, hang))
    # Wrapping is three times as fast before the text is painted.
    lines, end = [], 0
    for line in _wrapped(plain, room, hang):
        words = line.lstrip()
        start = plain.index(words, end)
        end = start + len(words)
        lines.append(line.removesuffix(words) + _painted(_between(block.spans, start, end), paint))
    return tuple(lines)


@lru_cache(maxsize=16_384)  # an order leaves most figures as they were
def _fact_lines(
    fact: Fact, left: int, right: int, capabilities: Capabilities, room: int
) -> tuple[str, ...]:
    return tuple(Layout(capabilities, room).fact(fact, left, right))


def _painted(spans: Iterable[Span], paint: Painter) -> str:
    return "".join([paint(span.text, span.role) for span in spans])


def _wrapped(text: str, room: int, hang: str) -> list[str]:
    if text.isascii() and text.isprintable():  # textwrap is right here, and three times as fast
        return textwrap.wrap(text, room, subsequent_indent=hang, break_on_hyphens=False)
    return wcwidth.wrap(
        text, room, subsequent_indent=hang, break_on_hyphens=False, line_break="ascii"
    )


def _between(spans: Iterable[Span], start: int, end: int) -> Iterable[Span]:
    """Yield the spans cut to these positions in their joined text."""
    for span in spans:
        if text := span.text[max(0, start) : max(0, end)]:
            yield Span(text, span.role)
        start, end = start - len(span.text), end - len(span.text)


def _sentences(block: Block) -> Iterable[str]:
    match block:
        case Heading(text):
            return [text]
        case Prose(spans):
            return ["".join(span.text for span in spans)]
        case Facts(facts):
            return [f"{f.label}: {f.value}{f' ({f.note})' if f.note else ''}." for f in facts]
        case Grid():
            return [fact for row in block.numbered() for fact in _labelled(block, row)]
        case Choices(choices, numbered):
            return [
                f"{f'{number}: ' if numbered else ''}{c.command}{c.label and f', {c.label}'}."
                for number, c in enumerate(choices, 1)
            ]
        case Glossary(entries):
            return [f"{term}: {meaning}" for term, meaning in entries]
        case Link(address, label, lines):
            return [f"{label}:", *lines, address] if lines else [f"{label}: {address}"]
        case QrCode() | Cue():
            return []
        case Picture():
            return block.words
        case Chart():
            return [*charts.words(block), charts.legend(block)]


def _labelled(grid: Grid, row: tuple[str, ...]) -> list[str]:
    cells = zip(grid.columns, row, strict=True)
    return [f"{column.label or 'Note'}: {cell}." for column, cell in cells if cell]
