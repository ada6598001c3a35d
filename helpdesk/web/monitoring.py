"""Health, readiness, metrics and the request log. None of them holds a customer's text."""

import logging
import os
import time

from flask import Blueprint, g, request
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector
from werkzeug.wrappers import Response

from helpdesk.answers import Answer
from helpdesk.web.current import desk

pages = Blueprint("monitoring", __name__)

_SECONDS = Histogram("helpdesk_request_seconds", "Time to answer a request.", ["route", "status"])
_ANSWERS = Counter("helpdesk_answers", "Questions asked.", ["matched"])
_CASES = Gauge("helpdesk_cases", "Cases in the base.", ["status"], multiprocess_mode="mostrecent")
_UNDELIVERED = Gauge(
    "helpdesk_undelivered", "Passed-on questions whose delivery is failing.", multiprocess_mode="mostrecent"
)
_log = logging.getLogger("helpdesk.requests")


def count_answer(answer: Answer) -> None:
    _ANSWERS.labels("no" if answer.doubtful else "yes").inc()


@pages.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "alive"}


@pages.get("/readyz")
def readiness() -> dict[str, str]:
    desk().warm_up()
    return {"status": "ready"}


@pages.get("/metrics")
def metrics() -> Response:
    for status, count in desk().counts().items():
        _CASES.labels(status).set(count)
    _UNDELIVERED.set(desk().outbox.count_failing())
    registry = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry := CollectorRegistry())
    return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


@pages.before_app_request
def _start_clock() -> None:
    g.started = time.perf_counter()


@pages.after_app_request
def _record(response: Response) -> Response:
    """The route's pattern stands for the address, which may hold a question or a token."""
    route, seconds = (
        request.url_rule.rule if request.url_rule else "unknown",
        time.perf_counter() - g.get("started", time.perf_counter()),
    )
    _SECONDS.labels(route, response.status_code).observe(seconds)
    _log.info("%s %s %d %.0f ms", request.method[:10], route, response.status_code, 1000 * seconds)
    return response
