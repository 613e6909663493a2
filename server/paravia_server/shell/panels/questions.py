"""This module turns a question into the controls that answer it."""

from paravia_protocol.blocks import Role, prose
from paravia_protocol.controls import Button, Field, FieldKind, Form, Part, amount_field, buttons
from paravia_protocol.prompts import YES_OR_NO_HINT, AnswerKind, Prompt

CANCEL = Button("", "Cancel")
_KINDS = {
    AnswerKind.OLD_SECRET: FieldKind.OLD_SECRET,
    AnswerKind.NEW_SECRET: FieldKind.NEW_SECRET,
}


def controls(question: Prompt) -> tuple[Part, ...]:
    text = question.text.removesuffix(YES_OR_NO_HINT).strip(" :")
    if question.choices:
        answers = [Button(choice, choice[0].upper() + choice[1:]) for choice in question.choices]
        way_out = () if question.kind is AnswerKind.YES_OR_NO else (CANCEL,)
        return prose(text, role=Role.STRONG), buttons(*answers, *way_out)
    if question.limits:
        field = amount_field(text, "{}", question.limits)
    else:
        field = Field(_KINDS.get(question.kind, FieldKind.LINE), text)
    return Form("Go on", (field,)), buttons(CANCEL)
