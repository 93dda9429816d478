"""Calls a function on the values of standard input, a line for each, and prints its result.

usage: driver.py SOURCE CLASS FUNCTION HOW NAME...

CLASS is empty for a free function. Without FUNCTION, the first line names the class and then the
methods to call, and the second lists their arguments. HOW is `changes` if the function returns
nothing. The names are those that the solution uses and does not define. Only their modules are
imported, since all that a site imports would take several times as long as the start of Python.
"""

from __future__ import annotations

import __future__
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import Any, NoReturn

# A name comes from the first of these that has it.
MODULES = ("collections itertools functools math heapq bisect operator string random copy typing "
           "re datetime statistics io sys json sortedcontainers").split()
PLAIN_TYPES = set("None Any Optional Union List Tuple Set Deque Sequence MutableSequence Iterable "
                  "Iterator Generator Collection".split())
MOST_NODES = 2_000_000


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: int = 0, left: TreeNode | None = None,
                 right: TreeNode | None = None) -> None:
        self.val = val
        self.left = left
        self.right = right


LINKS = {"TreeNode": ("left", "right"), "ListNode": ("next",)}


def refuse(reason: str) -> NoReturn:
    """The judge knows this line, and gives no verdict on the solution."""
    print("\njudge: cannot call it:", reason, file=sys.stderr)
    sys.exit(2)


def refuse_type(action: str, name: str) -> NoReturn:
    refuse(f"the judge cannot {action} the type {name}")


def refuse_misfit(kind: str, value: Any) -> NoReturn:
    refuse(f"it takes a value of type {kind} where the case has {as_json(value)[:40]}")


def supply(names: list[str], scope: dict[str, Any]) -> None:
    scope.update(ListNode=ListNode, TreeNode=TreeNode)
    for name in names:
        for each in [name] if name in MODULES else MODULES:
            if name in scope:
                break
            try:
                module = __import__(each)
            except ImportError:
                if name.lower().startswith("sorted"):
                    refuse(f"{name} needs the package {each}, which is not installed")
                continue
            if name == each or hasattr(module, name):
                scope[name] = module if name == each else getattr(module, name)


def is_own_type(word: str) -> bool:
    """A site writes `object` for a class that only its comment defines."""
    return word == "object" or (word[0].isupper() and word not in PLAIN_TYPES)


def type_words(function: Any, parameter: str) -> list[str]:
    """From its annotation, or else from a line such as `:type root: TreeNode` in the docstring."""
    label = ":rtype:" if parameter == "return" else f":type {parameter}:"
    documented = (function.__doc__ or "").partition(label)[2].partition("\n")[0]
    # A remark may follow the type, as in `:rtype: None Do not return anything`.
    documented = documented.replace(", ", ",").strip().partition(" ")[0]
    text = str(function.__annotations__.get(parameter, documented))
    return "".join(c if c.isalnum() else " " for c in text).split()


class Callee:
    """A function, with what its types say about its arguments and its result."""

    def __init__(self, function: Any, scope: dict[str, Any]) -> None:
        self.function = function
        self.scope = scope
        plain = getattr(function, "__init__") if isinstance(function, type) else function
        skipped = 1 if plain is not function or hasattr(plain, "__self__") else 0
        while hasattr(plain, "__wrapped__"):
            plain = plain.__wrapped__
        code = getattr(plain, "__code__", None)
        self.names = code.co_varnames[skipped:code.co_argcount] if code else ()
        self.least = len(self.names) - len(plain.__defaults__ or ()) if code else 0
        self.types = [type_words(plain, name) for name in self.names]
        self.result_type = type_words(plain, "return") if code else []
        for word in self.result_type:
            if is_own_type(word) and word not in scope and word != "object":
                refuse_type("build", word)

    def decoded(self, values: list[Any]) -> list[Any]:
        if not self.least <= len(values) <= len(self.names):
            refuse(f"{self.function.__name__} cannot take the case's {len(values)} arguments")
        return [self.built(value, words) for value, words in zip(values, self.types)]

    def built(self, value: Any, words: list[str]) -> Any:
        for word in words:
            if word in LINKS:
                return self.nodes(value, word, sum(each.lower() == "list" for each in words))
            if is_own_type(word) and isinstance(self.scope.get(word, object), type):
                refuse_type("build", word)
        if isinstance(value, list) and words in (["int"], ["float"], ["str"], ["bool"]):
            refuse_misfit(words[0], value)
        return as_tuples(value, words) if "tuple" in map(str.lower, words) else value

    def nodes(self, values: Any, kind: str, depth: int) -> Any:
        """Level by level, with None for each missing child. A list is a tree of one link."""
        if not isinstance(values, list):
            refuse_misfit(kind, values)
        if depth > 0:
            return [self.nodes(each, kind, depth - 1) for each in values]
        make, links = self.scope[kind], LINKS[kind]
        nodes = [None if value is None else make(value) for value in values]
        children = iter(nodes[1:])
        places = 1
        for place, node in enumerate(nodes):
            if node is None:
                continue
            if place >= places:
                refuse("a value in the case's tree has no parent")
            places += len(links)
            for link in links:
                setattr(node, link, next(children, None))
        return nodes[0] if nodes else None

    def call(self, arguments: list[Any]) -> Any:
        try:
            return self.function(*arguments)
        except AttributeError as error:
            if any(f"'list' object has no attribute '{name}'" in str(error)
                   for name in ("val", "next", "left", "right")) and not all(self.types):
                refuse("a parameter that is a node needs the annotation TreeNode or ListNode")
            raise


def as_tuples(value: Any, words: list[str]) -> Any:
    if not isinstance(value, list):
        return value
    items = [as_tuples(item, words[1:]) for item in value]
    return tuple(items) if words and words[0].lower() == "tuple" else items


def as_list(value: Any) -> list[Any]:
    links = LINKS.get(type(value).__name__)
    if links is None:
        if isinstance(value, dict) or not hasattr(value, "__iter__"):
            refuse_type("read", type(value).__name__)
        return list(value)
    order = [value]
    for node in order:
        if node is not None:
            order.extend([getattr(node, link) for link in links])
        if len(order) > MOST_NODES * len(links):
            sys.exit("the result has over 2,000,000 nodes; do they form a cycle?")
    while order[-1] is None:
        order.pop()
    return [None if node is None else node.val for node in order]


def as_json(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if isinstance(value, (int, float)):
        return str(value)
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
    items = as_list(value)
    are_numbers = set(map(type, items)) == {int}
    return "[" + ",".join(map(str, items) if are_numbers else map(as_json, items)) + "]"


def from_json(line: bytes) -> Any:
    """Importing json takes as long as Python's start, so it pays only for a long line. The judge
    has made the line, and it holds nothing but values."""
    if len(line) > 10_000:
        return __import__("json").loads(line)
    return eval(line, {"null": None, "true": True, "false": False})


def encoded(value: Any, words: list[str]) -> str:
    """The type tells an empty tree or list from None."""
    if not LINKS.keys().isdisjoint(words):
        if isinstance(value, list):
            value = [[] if node is None else node for node in value]
        value = [] if value is None else value
    return as_json(value)


def run_function(callee: Callee, values: list[Any], changes: bool) -> str:
    arguments = callee.decoded(values)
    result = callee.call(arguments)
    is_void = callee.result_type == ["None"] if callee.result_type else changes
    if is_void and arguments and not isinstance(arguments[0], (int, float, str)):
        return encoded(arguments[0], callee.types[0])
    return encoded(result, callee.result_type)


def run_class(owner: Any, scope: dict[str, Any], names: list[str], lists: list[Any]) -> str:
    constructor = Callee(owner, scope)
    instance = constructor.call(constructor.decoded(lists[0]))
    methods = {name: Callee(getattr(instance, name), scope) for name in set(names[1:])}
    results = ["null"]
    for name, values in zip(names[1:], lists[1:]):
        method = methods[name]
        results.append(encoded(method.call(method.decoded(values)), method.result_type))
    return "[" + ",".join(results) + "]"


def show_without_driver(kind: type[BaseException], error: BaseException,
                        trace: TracebackType | None) -> None:
    while trace is not None and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def main(source: str, owner: str, function: str, how: str, *names: str) -> None:
    out = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="backslashreplace")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.excepthook = show_without_driver
    sys.setrecursionlimit(550_000)
    values = [from_json(line) for line in sys.stdin.buffer]

    module = sys.modules["solution"] = type(sys)("solution")
    scope = module.__dict__
    supply(list(names), scope)
    module.__file__, sys.path[0] = source, os.path.dirname(source)
    with open(source, "rb") as file:
        # Annotations stay text, so a type that is not defined can be named.
        code = compile(file.read(), source, "exec", __future__.annotations.compiler_flag, True)
    exec(code, scope)

    if not function:
        result = run_class(scope[owner], scope, *values)
    else:
        callee = getattr(scope[owner](), function) if owner else scope[function]
        result = run_function(Callee(callee, scope), values, how == "changes")
    print(result, file=out, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
