"""Jira's CSV export, in which every comment is another column named "Comment"."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from helpdesk.cases import Content
from helpdesk.text.english.headers import DONE, NOT_FIXED
from helpdesk.transfer.readers import markup
from helpdesk.transfer.readers.columns import as_text, key
from helpdesk.transfer.readers.records import Record, Row, Source
from helpdesk.transfer.readers.tickets import message, texts, unsolved, with_thread

_HOLD = "Jira's export does not say which comments were internal"
_SOURCE = Source("jira", is_system=True)
_AUTOMATION = (
    "557058:f58131cb-b67d-43c7-b30d-6b58d40bd077",
    "automationforjira",
)  # its account on every site
# Jira writes its export in the user's language: Spanish, German, French, Portuguese, Italian and Dutch.
_TRANSLATIONS = {
    "summary": "resumen, zusammenfassung, résumé, resumo, riepilogo, samenvatting",
    "issuekey": "work item key, clave de incidencia, vorgangsschlüssel, clé de ticket, "
    "chave da item, chave do problema, chiave ticket, issuecode",
    "issueid": "work item id, id de la incidencia, vorgangs-id, id de ticket, id da item, id del ticket",
    "status": "estado, état, stato",
    "statuscategory": "categoría de estado, statuskategorie, catégorie d'état, "
    "categoria do status, categoria di stato, statuscategorie",
    "resolution": "resolución, lösung, résolution, resolução, risoluzione, oplossing",
    "reporter": "informador, autor, rapporteur, relator, richiedente, melder",
    "reporterid": "id del informador, autor-id, id du rapporteur, id do relator, id richiedente, melder-id",
    "created": "creada, erstellt, création, criado, creati, aangemaakt",
    "description": "descripción, beschreibung, descrição, descrizione, beschrijving",
    "comment": "comentario, kommentar, commentaire, comentário, comentar, commento, opmerking",
    "labels": "etiquetas, stichwörter, étiquettes, etichette",
    "components": "componentes, komponenten, composants, componenti, componenten",
}
_IN_ENGLISH = {key(name): english for english, names in _TRANSLATIONS.items() for name in names.split(",")}
_DONE_ELSEWHERE = """listo, finalizada, resuelta, cerrada, fertig, erledigt, geschlossen, terminé, résolu, fermé, concluído,
itens concluídos, resolvido, completato, risolto, gereed, opgelost"""
_DONE = DONE | set(map(key, _DONE_ELSEWHERE.split(",")))


def is_header(cells: Sequence[str]) -> bool:
    keys = set(map(_field, cells))
    return {"summary", "issuekey"} <= keys and bool(keys & {"comment", "statuscategory", "issueid"})


def issue(line: int, cells: Sequence[Any], headers: Sequence[str]) -> Row:
    every = defaultdict[str, list[str]](list)
    for header, cell in zip(headers, cells, strict=False):
        every[_field(header)] += texts(cell)
    first = defaultdict(str, {name: values[0] for name, values in every.items() if values})
    status = first["statuscategory"] or first["status"]
    if key(status) not in _DONE or key(first["resolution"]) in NOT_FIXED:
        return unsolved(line, _SOURCE, first["issuekey"], f"{status} {first['resolution']}".strip())
    reporter = {first["reporter"], first["reporterid"]} - {""}
    thread = [message(first["reporter"], from_customer=True, text=markup.from_wiki(first["description"]))]
    for comment in every["comment"]:
        parts = comment.split(";", 2)  # date, author, and a body that may hold semicolons itself
        author, body = parts[1:] if len(parts) == 3 and parts[0][:1].isdigit() else ("", comment)
        if author not in _AUTOMATION and key(author) not in _AUTOMATION:
            thread.append(message(author, from_customer=author in reporter, text=markup.from_wiki(body)))
    content = Content(title=first["summary"], category=first["components"], tags=tuple(every["labels"]))
    return with_thread(
        Record(
            line,
            first["issuekey"],
            content,
            as_text(first["created"]),
            source=_SOURCE,
            hold="Jira gives them a security level" if first["securitylevel"] else "",
            suspicion=_HOLD,
            agents=texts(first["assignee"]),
            names=texts(first["reporter"]),
        ),
        thread,
        texts(first["assignee"], first["assigneeid"]),
    )


def _field(header: str) -> str:
    return _IN_ENGLISH.get(key(header), key(header))
