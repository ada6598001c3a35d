"""The part of the API that customers may use."""

from typing import Any

from flask import g
from flask_smorest import Blueprint

from helpdesk.errors import InvalidInput
from helpdesk.fields import Audience
from helpdesk.search import methods, texts
from helpdesk.web import access
from helpdesk.web.api import schemas as s
from helpdesk.web.current import desk
from helpdesk.web.monitoring import count_answer

routes = Blueprint("api", __name__, url_prefix=s.PREFIX, description="Asking")

_SUMMARIZED_FOR_ANYONE = 50_000  # characters


@routes.post("/ask")
@routes.arguments(s.AskSchema)
@routes.response(200, s.AnswerSchema)
def ask(given: dict[str, Any]) -> Any:
    """Answer a question from the published cases"""
    method = methods.named(given["method"]).in_time()
    audience = access.checked_audience(given["audience"])
    answer = desk().ask(
        given["question"], method, category=given["category"], tag=given["tag"], audience=audience
    )
    count_answer(answer)
    is_logged = given["log"] and answer.question and audience is Audience.EVERYONE
    return vars(answer) | ({"token": desk().feedback.log(answer)} if is_logged else {})


@routes.post("/compare")
@routes.arguments(s.CompareSchema)
@routes.response(200, s.ComparisonSchema)
def compare(given: dict[str, Any]) -> Any:
    """Answer a question, beside keyword search"""
    return desk().compare(given["question"], given["method"])


@routes.post("/summarize")
@routes.arguments(s.SummarizeSchema)
@routes.response(200, s.SummarySchema)
def summarize(given: dict[str, Any]) -> Any:
    """Summarize any texts by quoting them"""
    if not g.token_name and sum(map(len, given["documents"])) > _SUMMARIZED_FOR_ANYONE:
        raise InvalidInput(
            f"Without a token, the limit is {_SUMMARIZED_FOR_ANYONE:,} characters.", "documents"
        )
    return {"passages": texts.summarize(**given)}


@routes.post("/feedback")
@routes.arguments(s.FeedbackSchema)
@routes.response(204)
def feedback(given: dict[str, Any]) -> None:
    """Record a customer's vote on an answer"""
    votes, token, question = desk().feedback, given["token"], given["question"]
    if "case_id" in given:
        votes.solved(token, question, given["case_id"])
    elif given["pass_on"]:
        votes.pass_on(token, question, given["contact"])
    else:
        votes.unsolved(token, question)
