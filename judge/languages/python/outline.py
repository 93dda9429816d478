"""Says what a Python file defines and whether it is a program, without running it.

usage: outline.py SOURCE

Each line of the answer is a kind of fact and its words, as python.cpp reads them.
"""

from __future__ import annotations

import __future__
import ast
import builtins
import dis
import sys
from types import CodeType
from typing import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


def mentions(tree: ast.AST) -> set[str]:
    return {node.id if isinstance(node, ast.Name) else node.attr
            for node in ast.walk(tree) if isinstance(node, (ast.Name, ast.Attribute))}


def global_uses(code: CodeType) -> Iterator[tuple[str, str]]:
    for step in dis.get_instructions(code):
        if step.opname.endswith(("_GLOBAL", "_NAME")):
            yield step.opname, step.argval
        if isinstance(step.argval, CodeType):
            yield from global_uses(step.argval)


def returns_value(node: ast.AST) -> bool:
    if isinstance(node, ast.Return):
        return node.value is not None and getattr(node.value, "value", 0) is not None
    return isinstance(node, (ast.Yield, ast.YieldFrom)) or any(
        returns_value(part) for part in ast.iter_child_nodes(node)
        if not isinstance(part, DEFINITIONS))


def describe(function: ast.FunctionDef | ast.AsyncFunctionDef, owner: str) -> None:
    names = [each.arg for each in function.args.posonlyargs + function.args.args]
    if owner and not any("staticmethod" in mentions(each) for each in function.decorator_list):
        names = names[1:]
    print("function", owner if function.name == "__init__" else function.name, owner)
    print("parameters", *names)
    print("optional", len(function.args.defaults))
    print("mentions", *mentions(function))
    if function.name.startswith("_"):
        print("private")
    if not returns_value(function):
        print("void")


def does_work(statement: ast.stmt, own: set[str]) -> bool:
    """Whether the statement could be, or could start, the work of a program."""
    if isinstance(statement, (ast.Assign, ast.AnnAssign, *IMPORTS)):
        calls = any(isinstance(node, ast.Call) for node in ast.walk(statement))
        return calls and (not own or not mentions(statement).isdisjoint(own | {"print", "write"}))
    if isinstance(statement, ast.Expr):
        return not isinstance(statement.value, ast.Constant) and \
            "setrecursionlimit" not in mentions(statement)
    if isinstance(statement, ast.ClassDef):
        return any(does_work(part, own) for part in statement.body
                   if not isinstance(part, ast.Pass))
    return not isinstance(statement, FUNCTIONS)


def main(path: str) -> None:
    with open(path, "rb") as file:
        text = file.read()
    try:
        tree = ast.parse(text)
        code = compile(tree, path, "exec", __future__.annotations.compiler_flag, True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        print("main")  # Its build will say what is wrong with it.
        return
    own = {node.name for node in tree.body if isinstance(node, DEFINITIONS)}
    uses = set(global_uses(code))
    loaded = {name for kind, name in uses if kind.startswith("LOAD")}
    work = [statement for statement in tree.body if does_work(statement, own)]
    # An import may be what does the work.
    if work or (not own and any(isinstance(each, IMPORTS) for each in tree.body)):
        print("main")
    if any("__name__" not in mentions(statement) for statement in work):
        print("unguarded")
    if loaded & {"input", "fileinput"} or mentions(tree) & {"stdin", "readline", "readlines"} \
            or any(way in text for way in (b"open(0", b"os.read(", b".read()")):
        print("reads")
    stored = {name for kind, name in uses if kind == "STORE_GLOBAL"}
    stored |= {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_NAME"}
    print("needs", *sorted(loaded - stored - set(dir(builtins))))
    if "Solution" in own - loaded:
        print("idle")
    for node in ast.walk(tree):
        if isinstance(node, IMPORTS):
            names = [getattr(node, "module", None) or each.name for each in node.names]
            print("imports", *(name + ".py" for name in names if name.partition(".")[0]
                               not in getattr(sys, "stdlib_module_names", sys.modules)))
    for node in tree.body:
        if isinstance(node, FUNCTIONS):
            describe(node, "")
        elif isinstance(node, ast.ClassDef):
            print("class", node.name)
            for member in node.body:
                if isinstance(member, FUNCTIONS):
                    describe(member, node.name)


if __name__ == "__main__":
    main(sys.argv[1])
