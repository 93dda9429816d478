"""Lists the small mistakes that could be made in a Python file, without running it.

usage: mistakes.py SOURCE

Each line of the answer has a kind, the first byte, the byte past the last, and the quoted
replacement, as python.cpp reads them.
"""

from __future__ import annotations

import ast
import itertools
import re
import shlex
import sys
from typing import Iterator

COMPARISON, CONSTANT, NARROW, INITIAL, DROPPED, REMAINDER, EXTREMUM, SIZE, CONDITION = range(9)
OFF_BY_ONE = {b"<": ["<=", "+ 1 <"], b"<=": ["<"], b">": [">=", "- 1 >"], b">=": [">"],
              b"==": [">=", "<="], b"!=": ["<"]}
# Nobody forgets to read or to print, and these calls change no answer.
PLUMBING = {"print", "write", "flush", "input", "readline", "main", "setrecursionlimit",
            "stack_size"}

Mistake = tuple[int, int, int, str]


class Source:
    def __init__(self, text: bytes) -> None:
        self.text = text
        self.starts = [0, *itertools.accumulate(map(len, text.splitlines(keepends=True)))]

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        return (self.starts[node.lineno - 1] + node.col_offset,
                self.starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0))

    def quote(self, node: ast.expr) -> str:
        begin, end = self.span(node)
        return " ".join(self.text[begin:end].decode(errors="replace").split())

    def in_comparison(self, node: ast.Compare) -> Iterator[Mistake]:
        for left, right in zip([node.left, *node.comparators], node.comparators):
            sign = re.compile(rb"[<>]=?|[=!]=").search(self.text, self.span(left)[1],
                                                       self.span(right)[0])
            if sign:
                for wrong in OFF_BY_ONE[sign.group()]:
                    yield COMPARISON, sign.start(), sign.end(), wrong

    def in_expression(self, node: ast.expr) -> Iterator[Mistake]:
        begin, end = self.span(node)
        if isinstance(node, ast.Compare):
            yield from self.in_comparison(node)
        elif isinstance(node, ast.BoolOp):
            for dropped in node.values:
                yield CONDITION, *self.span(dropped), str(isinstance(node.op, ast.And))
        elif isinstance(node, ast.Call) and self.quote(node.func) == "range" and node.args:
            stop = node.args[min(1, len(node.args) - 1)]
            if isinstance(stop, (ast.Name, ast.Call)):
                yield COMPARISON, *self.span(stop), self.quote(stop) + " - 1"
        elif isinstance(node, ast.Name) and node.id in ("min", "max"):
            yield EXTREMUM, begin, end, "min" if node.id == "max" else "max"
        elif isinstance(node, ast.Constant) and type(node.value) is int:
            yield CONSTANT, begin, end, str(node.value + 1)
            if node.value > 0:
                yield CONSTANT, begin, end, str(node.value - 1)
            if 1000 <= node.value <= 10**8:
                yield SIZE, begin, end, str(node.value // 2)
        elif isinstance(node, ast.BinOp):
            left, right = self.quote(node.left), self.quote(node.right)
            if isinstance(node.op, ast.Mod) and left[0] not in "'\"":
                yield REMAINDER, begin, end, f"({left})"
            if isinstance(node.op, ast.FloorDiv):
                yield NARROW, begin, end, f"int(({left}) / ({right}))"

    def in_statement(self, node: ast.stmt, is_nested: bool) -> Iterator[Mistake]:
        if isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
            start = self.quote(node.value)
            if re.fullmatch(r"""-?([\d.e*]+|\w+\[0]|float\(['"]-?inf['"]\)|(math\.)?inf|INF)"""
                            r"|True|False", start.replace(" ", "")):
                wrong = {"0": "1", "True": "False", "False": "True"}.get(start, "0")
                yield INITIAL, *self.span(node.value), wrong
        is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and \
            self.quote(node.value.func).split(".")[-1] not in PLUMBING
        if is_call or isinstance(node, (ast.AugAssign, ast.Break, ast.Continue)) or \
                (is_nested and isinstance(node, ast.Assign)):
            yield DROPPED, *self.span(node), "pass"

    def below(self, node: ast.AST, is_nested: bool = False) -> Iterator[Mistake]:
        """A statement is nested if it is in a loop or a branch, where it seldom defines a name."""
        for part in ast.iter_child_nodes(node):
            # The places inside an f-string are wrong before Python 3.12.
            if isinstance(part, (ast.Assert, ast.JoinedStr)):
                continue
            if isinstance(part, ast.expr):
                yield from self.in_expression(part)
            if isinstance(part, ast.stmt):
                yield from self.in_statement(part, is_nested)
            yield from self.below(part, isinstance(part, (ast.For, ast.While, ast.If)))


def main(path: str) -> None:
    with open(path, "rb") as file:
        text = file.read()
    for kind, begin, end, replacement in Source(text).below(ast.parse(text)):
        print(kind, begin, end, shlex.quote(replacement))


if __name__ == "__main__":
    main(sys.argv[1])
