"""The OpenAPI document, which is all that some script authors read."""

import importlib
from collections import Counter

import pytest

from vire.exports.request import ListExport, RenderExport
from vire.forms import DEMANDS
from vire.search.clips import ClipChange
from vire.search.query import Query
from vire.web.reference import describe_api
from vire.web.routes.collections import NewClips


@pytest.fixture(scope="module")
def document(sample_server):
    return sample_server.api.get(f"{sample_server.url}/openapi.json").json()


def test_operations_and_objects_have_names_of_their_own(document):
    names = Counter(o["operationId"] for path in document["paths"].values() for o in path.values())
    assert [name for name, count in names.items() if count > 1 or "api_v1" in name] == []
    # Pydantic tells two models of one name apart by their modules.
    assert [name for name in document["components"]["schemas"] if "__" in name] == []


def test_a_generated_client_can_send_a_token(document):
    [(name, scheme)] = document["components"]["securitySchemes"].items()
    assert scheme["scheme"] == "bearer"
    assert {name: []} in document["security"]


@pytest.mark.parametrize("model", [Query, NewClips, ClipChange, ListExport, RenderExport])
def test_the_examples_are_valid(document, model):
    examples = document["components"]["schemas"][model.__name__]["examples"]
    assert [model.model_validate(example) for example in examples]


def test_the_reference_says_what_is_not_json(document):
    operations = {o.id: o for group in describe_api(document).groups.values() for o in group}
    assert operations["delete_collection"].answer == [("nothing", False)]
    assert operations["thumbnail"].answer == [("image/jpeg", False)]
    assert "a file" in operations["put_transcript"].body[0][0]
    assert "SRT" in operations["put_transcript"].description
    assert "Give one of `collection`" in operations["export_list"].description


def patterns_in(node):
    if isinstance(node, dict):
        if isinstance(node.get("pattern"), str):
            yield node["pattern"]
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from patterns_in(child)


def test_errors_put_every_pattern_into_words(document, sample_server):
    importlib.import_module("vire.web.app")
    patterns = set(patterns_in(document))
    assert len(patterns) > 10
    assert patterns - set(DEMANDS) == set()
    refusal = sample_server.api.get("/shots", params={"ids": "3, 14"}).json()["detail"]
    assert refusal == "ids: it should be 1 to 200 ids, with only commas between"
