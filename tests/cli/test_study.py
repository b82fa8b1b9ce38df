import csv
import io
import json

from typer.testing import CliRunner

from tests.studying import Person, fill, serving
from vire.cli.study import study
from vire.studies.plan_files import read_plan


def run(*arguments):
    return CliRunner().invoke(study, list(map(str, arguments)), catch_exceptions=False).stdout


def test_a_study_from_the_example_to_its_deletion(vire, database, tmp_path):
    library, _ = fill(database, tmp_path)
    file = tmp_path / "plan.yaml"
    file.write_text(run("example"))
    assert "P2  B: 1 2 | A: 3 4" in run("create", file)
    assert read_plan(run("plan", "words or no words").encode()) == read_plan(file.read_bytes())

    links = json.loads(run("start", 1, "--json"))["links"]
    assert len(set(links.values())) == 8
    with serving(library) as url:
        Person(url, links["P2"]).go_to("topic")
    assert "(topic p1, 0 of 4 done, 0 answers)" in run("show", 1)
    rows = csv.DictReader(io.StringIO(run("log", 1).removeprefix("\ufeff")))
    assert {row["participant"] for row in rows} == {"P2"}

    assert links["P2"] not in run("reissue", 1, "P2")
    run("erase", 1, "P2", "--yes")
    assert json.loads(run("log", 1, "--json")) == {"actions": []}
    assert "ended" in run("end", 1, "--yes")
    run("delete", 1, "--yes")
    assert vire.json("study", "list") == {"studies": []}
