import pytest

from link import LinkError, link
from tests.build.scratch_core import evaluate


def linked(folder, **modules):
    for name, source in modules.items():
        (folder / f"{name}.js").write_text(source, encoding="utf-8")
    return link(folder / "entry.js", "Linked")


def test_every_form_of_export_can_be_imported_and_renamed(tmp_path):
    script = linked(
        tmp_path,
        parts="export const a = 1;\nexport var b = 2;\nexport function c() { return 3; }\n"
        "export class D { n = 4; }\nexport function* e() { yield 5; }\nexport async function f() {}\n",
        entry='import {\n  a, b as two,\n  c, D, e, f,\n} from "./parts.js";\n'
        "export const all = [a, two, c(), new D().n, ...e(), typeof f().then];\n",
    )
    assert evaluate(script, "Linked") == {"all": [1, 2, 3, 4, 5, "function"]}


def test_a_module_runs_once_and_keeps_its_own_names_to_itself(tmp_path):
    script = linked(
        tmp_path,
        log="export const log = [];\n",
        side='import { log } from "./log.js";\nconst own = "side";\nlog.push(own);\nexport const done = true;\n',
        entry='import { log } from "./log.js";\nimport { done } from "./side.js";\n'
        'const own = "entry";\nexport const seen = [...log, own];\n',
    )
    assert evaluate(script, "[Linked.seen, typeof own, typeof log]") == [["side", "entry"], "undefined", "undefined"]


def test_a_missing_name_stops_the_build(tmp_path):
    with pytest.raises(LinkError, match=r"entry.js imports b, which ./parts.js does not export"):
        linked(tmp_path, parts="export const a = 1;\nconst b = 2;\n", entry='import { a, b } from "./parts.js";\n')


def test_a_cycle_stops_the_build_and_is_spelled_out(tmp_path):
    with pytest.raises(LinkError, match=r"entry.js -> other.js -> entry.js"):
        linked(tmp_path, entry='import { a } from "./other.js";\n', other='import { b } from "./entry.js";\n')


@pytest.mark.parametrize(
    "line", ['import * as all from "./a.js";', 'import "./a.js";', "export default 1;", "export let a = 1;"]
)
def test_any_other_form_stops_the_build(tmp_path, line):
    with pytest.raises(LinkError, match="use named imports and exported declarations"):
        linked(tmp_path, entry=line)
