"""The shapes of the API's requests and replies. A reply holds only the fields that are named here."""

from collections.abc import Iterable
from typing import Any

from marshmallow import Schema
from marshmallow import fields as f
from marshmallow.validate import Length, OneOf, Range

from helpdesk.answers import MAX_QUESTION
from helpdesk.cases import CONTENT_FIELDS, FIELDS, LIVE, Status
from helpdesk.feedback.contacts import MAX_CONTACT
from helpdesk.feedback.tokens import LONGEST_TOKEN
from helpdesk.fields import MAX_TAG_LENGTH, MAX_TAGS, Audience, Kind
from helpdesk.imported import LONGEST_SOURCE
from helpdesk.search import methods
from helpdesk.visibility import public_link
from helpdesk.web import addresses, languages, markup
from helpdesk.web.current import desk

PREFIX = "/api/v1"
_PREVIEW = 220  # characters
NEEDS_TOKEN: list[dict[str, list[str]]] = [{"token": []}]


def _question() -> f.String:
    return f.String(required=True, validate=Length(1, MAX_QUESTION))


def _text(name: str, **options: Any) -> f.String:
    return f.String(validate=Length(max=FIELDS[name].limit), **options)


def _number(most: int = 2**31 - 1, strict: bool = True, **options: Any) -> f.Integer:
    return f.Integer(validate=Range(1, most), strict=strict, **options)


def _method(names: Iterable[str]) -> f.String:
    return f.String(load_default=methods.DEFAULT.name, validate=OneOf(list(names)))


def _content_field(name: str) -> f.Field[Any]:
    match CONTENT_FIELDS[name].kind:
        case Kind.LINE | Kind.MARKDOWN:
            return _text(name)
        case Kind.TAGS:
            return f.List(f.String(validate=Length(max=MAX_TAG_LENGTH)), validate=Length(max=MAX_TAGS))
        case Kind.DATE:
            return f.Date(allow_none=True)
        case Kind.FLAG:
            return f.Boolean(truthy={True}, falsy={False})
        case Kind.AUDIENCE:
            return f.Enum(Audience, by_value=True)


def _about(text: str) -> dict[str, str]:
    return {"description": text}


class ErrorSchema(Schema):
    error = f.String(required=True)
    field = f.String(allow_none=True, metadata=_about("The field at fault, if one is."))


_Content: Any = Schema.from_dict({name: _content_field(name) for name in CONTENT_FIELDS})


class CaseSchema(_Content):
    id = f.Integer()
    source_id = f.String()
    url = f.Function(
        lambda case: public_link(case, desk().settings.public_links),
        metadata={"type": "string", "description": "Empty unless it is known to be open to customers."},
    )
    page = f.Function(lambda case: addresses.of_case(case, external=True), metadata={"type": "string"})


class PassageSchema(Schema):
    text = f.String(metadata=_about("Exactly source[start:end], counted in Unicode code points."))
    start = f.Integer()
    end = f.Integer()
    document = f.Integer(metadata=_about("The source's position among the documents, or the group's cases."))
    case_id = f.Integer(allow_none=True)
    field = f.String()
    support = f.Integer(metadata=_about("How many of the group's cases say the same."))


class GroupSchema(Schema):
    label = f.String()
    has_fix = f.Boolean()
    preview = f.Function(
        lambda group: markup.preview("\n\n".join(passage.text for passage in group.summary), _PREVIEW),
        metadata={"type": "string", "description": "The start of the summary, without its Markdown."},
    )
    summary = f.List(f.Nested(PassageSchema))
    cases = f.List(f.Nested(CaseSchema))


class ChoiceSchema(Schema):
    kind = f.String(metadata=_about("Such as provider, platform, product or category."))
    label = f.String()
    question = f.String(metadata=_about("To narrow the answer, ask this, with the category if there is one."))
    category = f.String()


class AnswerSchema(Schema):
    question = f.String()
    method = f.String()
    plain = f.Boolean(metadata=_about("One case plainly answers."))
    doubtful = f.Boolean(metadata=_about("Nothing close was found; any groups are only related."))
    language = f.String(metadata=_about("The question's, such as nl, if it is not English."))
    translated = f.Boolean(metadata=_about("It was searched for in English."))
    choices = f.List(f.Nested(ChoiceSchema))
    corrections = f.Dict(f.String(), f.String())
    groups = f.List(f.Nested(GroupSchema), metadata=_about("Likeliest first. Empty when nothing matches."))
    texts = f.Function(
        lambda _: languages.widget_texts(),
        metadata={"type": "object", "description": "The widget's, by Accept-Language."},
    )
    token = f.String(metadata=_about("For /feedback. Present when the question was logged."))


class AskSchema(Schema):
    question = _question()
    method = _method(methods.ANSWERING)
    category = _text("category", load_default="", metadata=_about("Only cases of this category."))
    tag = f.String(
        load_default="", validate=Length(max=MAX_TAG_LENGTH), metadata=_about("Only cases with this tag.")
    )
    audience = f.Enum(
        Audience,
        by_value=True,
        load_default=Audience.EVERYONE,
        metadata=_about(
            "With a token, agents adds the cases that are for agents only. Such a question is not logged."
        ),
    )
    log = f.Boolean(load_default=True, metadata=_about("False for half-typed questions, which are no gaps."))


class CompareSchema(Schema):
    question = _question()
    method = _method(methods.COMPARED_WITH_BASELINE)


class ComparisonSchema(Schema):
    answer = f.Nested(AnswerSchema)
    keyword = f.Nested(AnswerSchema, allow_none=True, metadata=_about("Null when it ran out of time."))
    only_here = f.Dict(f.String(), f.String(), metadata=_about("By case id: why one side alone found it."))
    milliseconds = f.Float()
    keyword_milliseconds = f.Float()


class SummarizeSchema(Schema):
    documents = f.List(f.String(), required=True, validate=Length(1, 10_000))
    question = f.String(validate=Length(max=MAX_QUESTION))
    sentences = _number(1_000)
    words = _number(20_000)
    method = _method(methods.SUMMARIZING_TEXTS)


class SummarySchema(Schema):
    passages = f.List(f.Nested(PassageSchema))


class FeedbackSchema(Schema):
    token = f.String(required=True, validate=Length(1, LONGEST_TOKEN))
    question = _question()
    case_id = _number(metadata=_about("The case that solved it. Leave it out for “none of these”."))
    pass_on = f.Boolean(load_default=False, metadata=_about("Hand the unsolved question to the team."))
    contact = f.String(load_default="", validate=Length(max=MAX_CONTACT))


class ConfirmSchema(Schema):
    question = _question()
    case_id = _number(required=True)


class ConfirmationSchema(Schema):
    id = f.Integer()


class ManagedCaseSchema(CaseSchema):
    url: Any = _text("url")
    status = f.Enum(Status, by_value=True)
    version = f.Integer()
    merged_into = f.Integer(allow_none=True)
    replaced_by = f.Integer(allow_none=True)


class CaseQuerySchema(Schema):
    q = f.String(load_default="", validate=Length(max=500))
    status = f.Enum(Status, by_value=True)
    category = _text("category", load_default="")
    tag = f.String(load_default="", validate=Length(max=MAX_TAG_LENGTH))
    source_id = _text("source_id", load_default="")
    page = _number(load_default=1, strict=False)
    per_page = _number(500, load_default=50, strict=False)


class CasePageSchema(Schema):
    cases = f.List(f.Nested(ManagedCaseSchema))
    total = f.Integer()
    page = f.Integer(attribute="number")
    pages = f.Integer()


class MessageSchema(Schema):
    text = _text("answer", required=True)
    from_customer = f.Boolean(required=True)
    private = f.Boolean(load_default=True, metadata=_about("A message is private unless this says false."))
    author = f.String(load_default="", validate=Length(max=300))


class TicketSchema(_Content):
    source_id = f.String(required=True, validate=Length(1, FIELDS["source_id"].limit))
    source = f.String(
        load_default="",
        validate=Length(max=LONGEST_SOURCE),
        metadata=_about("The source that the id belongs to."),
    )
    notes = _text("notes", load_default="")
    requester = f.String(load_default="", validate=Length(max=300), metadata=_about("A name to mask."))
    thread = f.List(
        f.Nested(MessageSchema),
        validate=Length(max=1_000),
        metadata=_about("In place of question and answer."),
    )


class UpsertedSchema(Schema):
    outcome = f.String(validate=OneOf(["added", "updated", "unchanged", "skipped"]))
    reason = f.String()
    case = f.Nested(ManagedCaseSchema, allow_none=True)


class EditSchema(_Content):
    notes = _text("notes")
    status = f.String(validate=OneOf([status.value for status in LIVE]))
    version = _number(metadata=_about("If given and no longer current, nothing is saved."))
