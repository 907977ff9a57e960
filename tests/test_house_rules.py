"""Rules for the source that its syntax tree can show."""

import ast
from collections import defaultdict

import pytest
from support import ROOT

TREES = {
    file.relative_to(ROOT / "tutor").as_posix(): ast.parse(file.read_bytes())
    for file in sorted((ROOT / "tutor").rglob("*.py"))
}
# Still to be renamed. Take a name off when it is, and add none.
DEFINED_TWICE = {"Model"}  # the Python API's, and the engine's


def places(is_fault, outside=()):
    return [
        f"{name}:{node.lineno}"
        for name, tree in TREES.items()
        if not name.startswith(outside)
        for node in ast.walk(tree)
        if is_fault(node)
    ]


def names_defined(tree):
    for node in tree.body:
        match node:
            case ast.FunctionDef() | ast.ClassDef():
                yield node.name
            case ast.Assign(value=ast.Call(func=ast.Name("TypeVar" | "ParamSpec"))):
                pass
            case ast.Assign() | ast.AnnAssign():
                for target in getattr(node, "targets", None) or [node.target]:
                    yield from (n.id for n in ast.walk(target) if isinstance(n, ast.Name))


def is_truth_value(node):
    match node:
        case ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return True
        case ast.Call(func=ast.Name("bool" | "any" | "all" | "isinstance")):
            return True
        case ast.BoolOp():
            return all(map(is_truth_value, node.values))
    return False


def multiplies_by_truth(node):
    is_product = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
    return is_product and (is_truth_value(node.left) or is_truth_value(node.right))


def reads_a_spec(node):
    return isinstance(node, ast.Attribute) and node.attr in ("spec", "_spec", "specs")


def writes_a_file(node):
    match node:
        case ast.Call(func=ast.Attribute(attr="write_text" | "write_bytes")):
            return True
        case ast.Call(func=ast.Attribute(attr="open") | ast.Name("open")):
            given = [*node.args, *(keyword.value for keyword in node.keywords)]
            modes = [arg.value for arg in given if isinstance(arg, ast.Constant)]
            return any(mode in ("w", "wb", "x", "xb", "a", "ab") for mode in modes)
    return False


def test_a_public_name_is_defined_once():
    homes = defaultdict(set)
    for file, tree in TREES.items():
        for name in names_defined(tree):
            if not name.startswith("_") and name not in DEFINED_TWICE:
                homes[name].add(file)
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


def test_nothing_is_multiplied_by_a_truth_value():
    assert places(multiplies_by_truth) == []


def test_nothing_above_the_bank_reads_a_raw_entry():
    assert places(reads_a_spec, outside="bank/") == []


def test_files_are_written_in_one_place():
    assert places(writes_a_file, outside="files.py") == []


@pytest.mark.parametrize(
    ("is_fault", "bad", "good"),
    [
        (multiplies_by_truth, "['0'] * (x < 0 and not y)", "['0'] * (x or 1)"),
        (multiplies_by_truth, "bool(x) * text", "len(x) * text"),
        (reads_a_spec, "template.spec", "template.id"),
        (writes_a_file, "file.open(mode='w')", "file.open('rb')"),
    ],
)
def test_each_rule_sees_its_fault(is_fault, bad, good):
    assert [is_fault(ast.parse(code, mode="eval").body) for code in (bad, good)] == [True, False]
