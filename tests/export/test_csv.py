import csv
import io

import duckdb
import pandas
import pytest

from conformance.reports import FIXTURES
from session_analyzer import analyze
from tests.hardening.command import output_of
from tests.transcripts import Session, sample_session

SUMMED = ["input", "cache_write", "cache_read", "output", "cost_micro_usd"]


def csv_of(tmp_path, session):
    path = tmp_path / "calls.csv"
    output_of(session.write(tmp_path), "--format", "csv", "-o", path)
    return path


def session_saying(text):
    """With `text` as a model, an agent's type and the start of a call's id."""
    session = Session()
    session.prompt("Go")
    agent = session.agent("Look", text, model=text)
    agent.call(input=7, message={"id": text})
    session.join(agent)
    return session


def test_duckdb_and_pandas_sum_it_to_the_reports_totals(tmp_path):
    session = sample_session()
    path = csv_of(tmp_path, session)
    totals = analyze(tmp_path / session.path)["totals"]
    expected = [totals["calls"], *({**totals, **totals["tokens"]}[column] for column in SUMMED)]
    sums = ", ".join(f"sum({column})" for column in SUMMED)
    assert list(duckdb.execute(f"select count(*), {sums} from read_csv(?)", [str(path)]).fetchone()) == expected
    frame = pandas.read_csv(path)
    assert [len(frame), *frame[SUMMED].sum()] == expected


def test_each_row_names_its_calls_owner(tmp_path):
    session = sample_session()
    frame = pandas.read_csv(csv_of(tmp_path, session), keep_default_na=False)
    owners = frame.groupby(["actor_id", "session_id", "actor_kind", "agent_type", "project"])["cost_micro_usd"].sum()
    assert dict(owners) == {
        (actor["id"], session.id, actor["kind"], actor["agent_type"], "storefront"): actor["cost_micro_usd"]
        for actor in analyze(tmp_path / session.path)["actors"]
        if actor["calls"]
    }


def test_unpriced_and_unfinished_calls_are_marked_as_booleans(tmp_path):
    session = Session()
    session.prompt("Go")
    session.call(message={"model": "another-vendor"})
    session.call("A long answer. " * 200, output=1, finished=False)
    session.call()
    rows = duckdb.execute("select unpriced, unfinished from read_csv(?)", [str(csv_of(tmp_path, session))]).fetchall()
    assert rows == [(True, False), (False, True), (False, False)]


def test_a_session_without_calls_gives_the_header_alone():
    frame = pandas.read_csv(io.StringIO(output_of(FIXTURES / "2.1.200/no-call-yet", "--format", "csv")))
    assert len(frame) == 0 and set(SUMMED) < set(frame.columns)


@pytest.mark.parametrize(
    ("text", "read"),
    [('a,"b"', 'a,"b"'), ("a;b", "a;b"), ("a\r\nb", "a  b"), ("a\\", "a\\"), ("'a", "'a"), ("购物车 😀", "购物车 😀")],
)
def test_awkward_text_stays_in_its_cell(tmp_path, text, read):
    path = csv_of(tmp_path, session_saying(text))
    query = "select model, agent_type, input from read_csv(?) where actor_kind = 'agent'"
    assert duckdb.execute(query, [str(path)]).fetchall() == [(read, read, 7)]
    assert list(pandas.read_csv(path).iloc[1][["model", "agent_type", "input"]]) == [read, read, 7]


@pytest.mark.parametrize("separator", [",", ";"])
@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1", 'a",=1', "a\n=1", "a;=1;", 'a;"=1"', ";;@a"]
)
def test_no_cell_starts_like_a_formula_whichever_separator_a_spreadsheet_expects(tmp_path, text, separator):
    content = csv_of(tmp_path, session_saying(text)).read_text(encoding="utf-8")
    cells = [cell for row in csv.reader(io.StringIO(content), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.strip().startswith(tuple("=+-@＝"))] == []
    assert text[-1] in content.split("\n")[2]
