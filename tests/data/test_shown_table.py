from dataclasses import replace

import pytest

from tests.helpers import inputs_of
from workedml.core import snippets
from workedml.data import writer

TABLE = 'size,kind,code,id,n\n10%,a,1,7,2\n"0,5",b,2,8,1\n1/4,a,2,9,1\n3,Total,1,10,5'


@pytest.mark.parametrize("uploaded", [False, True])
def test_shown_code_rebuilds_the_table_and_its_roles(uploaded, tmp_path, monkeypatch):
    inputs = inputs_of("adaboost", table=TABLE, label="kind", counts="n", ignore="id", categorical="code")
    inputs = replace(inputs, own=replace(inputs.table, uploaded=uploaded))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.xlsx").write_bytes(writer.as_xlsx(inputs.table.cells))
    made = {}
    exec(snippets.load_examples(inputs), made)
    assert made["table"].to_csv() == TABLE
    assert list(map(made["table"].role, made["table"].cells)) == ["number", "target", "category", "ignored", "count"]
    assert made["X"].equals(inputs.examples().X)
