"""Writing a run: trec_eval's lines, or TRECVID's XML."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

Form = Literal["lines", "adhoc", "2003", "features"]

_STEMS: dict[Form, str] = {
    "adhoc": "videoAdhocSearch",
    "2003": "videoSearch",
    "features": "videoFeatureExtraction",
}
_ADHOC_TYPE = "https://www-nlpir.nist.gov/projects/tv2018/dtds/videoAdhocSearchResults.dtd"


@dataclass(frozen=True)
class Answer:
    topic: str
    shots: Sequence[str]
    seconds: float


@dataclass(frozen=True)
class Submission:
    name: str
    description: str
    answers: Sequence[Answer]
    manual: bool = False
    """Whether a person worded the queries."""
    attributes: Mapping[str, str] = field(default_factory=dict)
    """Of the run's element, in place of the usual ones or beside them."""


def write_run(run: Submission, form: Form) -> str:
    return _as_lines(run) if form == "lines" else _as_xml(run, form)


def _as_lines(run: Submission) -> str:
    """trec_eval reorders equal scores, and Borda gives many, so the scores count down."""
    return "".join(
        f"{answer.topic} Q0 {shot} {n + 1} {len(answer.shots) - n} {run.name}\n"
        for answer in run.answers
        for n, shot in enumerate(answer.shots)
    )


def _as_xml(run: Submission, form: Form) -> str:
    stem, unit = _STEMS[form], "Feature" if form == "features" else "Topic"
    root = Element(f"{stem}Results")
    attributes = {**_of_run(run, form), "priority": "1", "desc": run.description, **run.attributes}
    results = SubElement(root, f"{stem}RunResult", attributes)
    for answer in run.answers:
        result = SubElement(results, f"{stem}{unit}Result", _of_answer(answer, form, run.name))
        for n, shot in enumerate(answer.shots, 1):
            SubElement(result, "item", seqNum=str(n), shotId=shot)
    indent(root)
    doctype = f'<!DOCTYPE {root.tag} SYSTEM "{_ADHOC_TYPE}">\n'
    head = '<?xml version="1.0" encoding="UTF-8"?>\n' + (doctype if form == "adhoc" else "")
    return f"{head}{tostring(root, encoding='unicode')}\n"


def _of_run(run: Submission, form: Form) -> dict[str, str]:
    """The training type says that data from outside TRECVID was used."""
    if form == "adhoc":
        return {"trType": "D", "class": "M" if run.manual else "F", "pid": run.name}
    if form == "2003":
        return {"pType": "M", "trType": "C", "sysId": run.name, "condition": "2"}
    return {"trType": "C", "sysId": run.name}


def _of_answer(answer: Answer, form: Form, searcher: str) -> dict[str, str]:
    if form == "adhoc":
        return {"tNum": answer.topic, "elapsedTime": f"{answer.seconds:.3f}"}
    if form == "2003":
        number = answer.topic.zfill(4) if answer.topic.isdecimal() else answer.topic
        return {"tNum": number, "elapsedTime": f"{answer.seconds / 60:.5f}", "searcherId": searcher}
    return {"fNum": answer.topic}
