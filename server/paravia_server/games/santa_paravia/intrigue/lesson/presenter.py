"""This presenter shows `intrigue` one step at a time."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from msgspec.structs import replace

from paravia_protocol.blocks import (
    Block,
    Facts,
    Prose,
    Role,
    Span,
    hint,
    prose,
)
from paravia_protocol.controls import Button, Buttons, Part, buttons
from paravia_rules.santa_paravia.intrigue import home
from paravia_rules.santa_paravia.italy import Phase
from paravia_server.games.santa_paravia.intrigue.lesson import controls
from paravia_server.games.santa_paravia.intrigue.lesson.scenario import TERMS
from paravia_server.games.santa_paravia.intrigue.lesson.steps import Step, Topic, Tutor
from paravia_server.games.santa_paravia.intrigue.presenter import IntriguePresenter
from paravia_server.hall.records.game import Move
from paravia_server.screens.asking import asking
from paravia_server.screens.presenter import Beat, BoardParts
from paravia_server.screens.turn_menu import MenuItem, TurnMenu, as_controls
from paravia_server.screens.words import ordinal, some

FEW_ROWS = 2  # of buttons, which leave a phone room for a large picture
PLAY, NEW = f"play {TERMS.edition}", f"new {TERMS.edition}"


class LessonPresenter(IntriguePresenter):
    @cached_property
    def step(self) -> Step:
        return Tutor(self.seats, self.view).step()

    @property
    def situation(self) -> Hashable:
        return self.phase, self.step

    @property
    def _line(self) -> str:
        return self.suggestion(self.step.orders).command

    @property
    def _title(self) -> str:
        return f"Lesson {[*Topic].index(self.step.topic) + 1} of {len(Topic)}: {self.step.topic}"

    def briefing(self) -> list[Block]:
        """Return the step in lines. Their code is that of what the page's decision says too."""
        step = self.step
        others = ", or choose for yourself from the menu" * bool(step.others)
        told = (
            step.outcome and prose(step.outcome, role=Role.GOOD),
            prose(Span(f"{self._title}.", Role.HEADING), f" {step.teaching}"),
            prose("Type ", Span(f'"{self._line}"', Role.COMMAND), f"{others}."),
        )
        return [*self._warnings(), *(replace(line, code="asked") for line in told if line)]

    def _warnings(self) -> list[Block]:
        told = () if self.phase == Phase.COUNCIL else super().briefing()
        return [line for line in told if isinstance(line, Prose) and line.spans[0].role is Role.BAD]

    def decision(self) -> list[Block]:
        """Return the step for the page, which draws a picture small only if it comes first."""
        step, forms = self.step, self.forms()
        outcome = [prose(step.outcome, code="lesson")] if step.outcome else []
        told = [*outcome, *asking(self._title, step.teaching)]
        realm = self.picture(self.view.seat)
        if len(forms) <= FEW_ROWS and all(isinstance(part, Buttons) for part in forms):
            return [*told, realm]
        return told if self.phase == Phase.COUNCIL else [realm, *told]

    def menu(self) -> TurnMenu:
        step, line, real = self.step, self._line, super().menu()
        own = MenuItem(
            (line, *step.others), lambda: controls.for_step(step, line, as_controls(real))
        )
        return own, MenuItem(("help", "leave"))

    def shortcuts(self) -> tuple[Button, ...]:
        return ()

    def key_figures(self, seat: int, deciding: bool = False) -> Facts:
        """Return, for a decision at home, only the figures that the lesson has come to."""
        show = self.figures(seat)
        match deciding and self.phase:
            case Phase.MARKET:
                shown = show.grain(), show.demand(), self._generous_release(show)
                return Facts((*shown, show.treasury(), show.points()))
            case Phase.WORKS:
                return Facts((show.treasury(), show.points(), *show.works(by_points=True)))
        return super().key_figures(seat, deciding)

    def board_parts(self, seat: int, deciding: bool, pinned: bool) -> BoardParts:
        """Leave out the rivals' points during a decision at home, to make room for the step."""
        parts = super().board_parts(seat, deciding, pinned)
        if not deciding or self.phase == Phase.COUNCIL:
            return parts
        own = parts.standings.rows[self.order.index(seat)]
        return replace(parts, standings=replace(parts.standings, rows=(own,), seats=(seat,)))

    def beside_figures(self, report: tuple[Prose, ...]) -> tuple[Prose, ...]:
        return tuple(line for line in report if line.code == "herald")

    def beats(self, moves: Sequence[Move], viewer: int | None, brief: bool) -> list[Beat]:
        told = super().beats(moves, viewer, brief)
        return [[_without_hint(b) for b in beat if not _is_said_by_step(b)] for beat in told]

    def verdict(self) -> list[Block]:
        if self.void:
            return [prose("The lesson ends here.", code="lesson_over"), self._what_next()]
        seat = next(at for at, each in enumerate(self.seats) if each.account)
        ledger, points = self.ledger(seat), home.points(self.view.cities[seat])
        place = self.order.index(seat) + 1
        text = (
            f"{self.ruler(seat)} comes {ordinal(place)} of {len(self.seats)}, with "
            f"{some(points, 'point')} of the {ledger.points_for(ledger.rules.crown)} that make a "
            "crown. That is all there is to it, but for the treachery."
        )
        return [prose(text, role=Role.GOOD, code="lesson_over"), self._what_next()]

    def _what_next(self) -> Prose:
        length = f"A real game goes on to the crown, in about {self.usual_years(TERMS)} years."
        how = hint(f'"{PLAY}" starts one, and "{NEW}" opens a table for friends.')
        return prose(f"{length} It is best with friends, while they last.", how, code="what_next")

    def sequels(self) -> tuple[Part, ...]:
        return (
            buttons(
                Button(PLAY, "Play a real game", role=Role.STRONG), about="a real game, at once"
            ),
            buttons(Button(NEW, "Open a table for friends"), about="a table for friends"),
            buttons(Button("learn again", "The lesson again"), minor=True),
        )


def _is_said_by_step(block: Block) -> bool:
    return isinstance(block, Prose) and block.code == "appeal"


def _without_hint(block: Block) -> Block:
    """Take out of the council's news what it says to type, since the step says that."""
    if not (isinstance(block, Prose) and block.code in ("decided", "sealed")):
        return block
    return replace(block, spans=tuple(span for span in block.spans if span.role is not Role.HINT))
