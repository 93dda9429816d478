"""Follows the imports of a Python program, without running any of it.

    imports.py paths FOLDERS SOURCE...   each path that decides what is imported
    imports.py bundle FOLDERS SOURCE TEMPLATE

FOLDERS is a list like PYTHONPATH. A folder among the paths means that an import could not be
followed. A bundle comes after one line with the modules that stay outside and are not standard.
"""

from __future__ import annotations

import ast
import importlib.util
import os
import sys
import tokenize
from typing import Callable, Sequence

# The calls from which programs put paths together, as they act on plain strings.
PATH_CALLS: dict[str, Callable[..., str]] = {
    "dirname": os.path.dirname,
    "realpath": os.path.realpath,
    "resolve": os.path.realpath,
    "abspath": os.path.normpath,
    "absolute": os.path.normpath,
    "normpath": os.path.normpath,
    "join": os.path.join,
    "joinpath": os.path.join,
    "Path": os.path.join,
    "str": str,
}


def dotted(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return dotted(node.value) + "." + node.attr
    return node.id if isinstance(node, ast.Name) else ""


def changes_search_path(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return dotted(node.func) in ("sys.path.append", "sys.path.insert", "sys.path.extend")
    if isinstance(node, ast.Assign):
        return dotted(node.targets[0]) == "sys.path"
    return isinstance(node, ast.AugAssign) and dotted(node.target) == "sys.path"


def path_in(node: ast.AST, names: dict[str, str]) -> str:
    """Works out a path that is made of constants and names. Raises LookupError otherwise."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Div)):
        left, right = path_in(node.left, names), path_in(node.right, names)
        return (left + right if isinstance(node.op, ast.Add) else os.path.join(left, right))[:4096]
    if isinstance(node, ast.Attribute) and node.attr == "parent":
        return os.path.dirname(path_in(node.value, names))
    if isinstance(node, ast.Subscript) and dotted(node.value).endswith(".parents"):
        assert isinstance(node.value, ast.Attribute)
        steps = ["."] + [".."] * min(ast.literal_eval(node.slice) + 1, 100)
        return os.path.normpath(os.path.join(path_in(node.value.value, names), *steps))
    if isinstance(node, ast.Subscript) and dotted(node.value) == "sys.path":
        return os.path.dirname(names["__file__"])
    if isinstance(node, ast.Call):
        name = dotted(node.func).rpartition(".")[2]
        parts = list(node.args)
        if isinstance(node.func, ast.Attribute) and name in ("resolve", "absolute", "joinpath"):
            parts.insert(0, node.func.value)
        return PATH_CALLS[name](*(path_in(part, names) for part in parts))
    return names[dotted(node)]


class Finder:
    def __init__(self, source: str, folders: list[str]) -> None:
        self.source = source
        self.home = os.path.dirname(source)
        self.folders = [self.home] + folders
        self.modules: dict[str, str] = {}  # Each one's file, or none for a plain folder.
        self.top_names: set[str] = set()
        self.paths: set[str] = set()
        self.follow(source, "")

    def follow(self, file: str, package: str) -> None:
        try:
            with open(file, "rb") as stream:
                tree = ast.parse(stream.read())
        except (SyntaxError, ValueError, OSError, RecursionError, MemoryError):
            return  # Python says so itself when the program runs.
        names = {"__file__": file}
        for node in sorted(ast.walk(tree), key=lambda node: getattr(node, "lineno", 0)):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    self.add(alias.name)
            elif isinstance(node, ast.ImportFrom):
                self.follow_from(node, package)
            elif changes_search_path(node):
                self.follow_search_path(node, names)
            elif isinstance(node, ast.Assign):
                names.pop(dotted(node.targets[0]), None)
                for path in self.known([node.value], names):
                    names[dotted(node.targets[0])] = path
                names.pop("", None)
            elif isinstance(node, ast.Call):
                self.follow_call(node, names)

    def follow_from(self, node: ast.ImportFrom, package: str) -> None:
        start = package.rsplit(".", node.level - 1)[0] if node.level else ""
        module = ".".join(part for part in (start, node.module) if part)
        self.add(module)
        members = [alias.name for alias in node.names]
        if members == ["*"] and self.modules.get(module, "").endswith("__init__.py"):
            members = [name.split(".")[0] for name in os.listdir(self.modules[module][:-11])]
        for member in members:
            self.add(module + "." + member)

    def follow_search_path(self, node: ast.AST, names: dict[str, str]) -> None:
        lists = [part.elts for part in ast.walk(node) if isinstance(part, ast.List)]
        parts = lists[0] if lists else getattr(node, "args", [node])[-1:]
        folders = self.known(parts, names)
        self.folders += [os.path.normpath(os.path.join(self.home, path)) for path in folders]
        if len(folders) < len(parts):
            self.paths.add(self.home)

    def follow_call(self, node: ast.Call, names: dict[str, str]) -> None:
        called = dotted(node.func)
        arguments = self.known(node.args, names)
        if called.endswith(("import_module", "__import__")):
            if arguments:
                self.add(arguments[0])
            else:
                self.paths.add(self.home)
        elif "write" not in called and not {"w", "a", "wb", "ab"} & set(arguments):
            # A file that it reads counts too, as in open(HERE + "/words.txt").
            if isinstance(node.func, ast.Attribute):
                arguments += self.known([node.func.value], names)
            self.paths.update(os.path.normpath(path) for path in arguments
                              if os.path.isabs(path) and os.path.isfile(path))

    @staticmethod
    def known(nodes: Sequence[ast.AST], names: dict[str, str]) -> list[str]:
        paths = []
        for node in nodes:
            try:
                paths.append(path_in(node, names))
            except (LookupError, TypeError, ValueError, RecursionError):
                pass
        return paths

    def add(self, name: str) -> None:
        if name in self.modules or not all(part.isidentifier() for part in name.split(".")):
            return
        parent = name.rpartition(".")[0]
        self.top_names.add(name.partition(".")[0])
        self.add(parent)
        for folder in self.folders:
            stem = os.path.join(folder, *name.split("."))
            for file, package in ((stem + "/__init__.py", name), (stem + ".py", parent)):
                self.paths.add(file)
                # A solution called heapq.py means the library's when it imports that.
                if os.path.isfile(file) and not os.path.samefile(file, self.source):
                    self.modules[name] = file
                    while parent:
                        self.modules.setdefault(parent, "")
                        parent = parent.rpartition(".")[0]
                    self.follow(file, package)
                    return


def text_of(file: str) -> tuple[str, str]:
    with tokenize.open(file) as stream:
        return stream.read(), stream.encoding


def bundle(finder: Finder, template: str) -> bytes:
    table = ""
    for name, file in sorted(finder.modules.items()):
        text = text_of(file)[0] if file else ""
        literal = text.replace("\\", "\\\\").replace("'''", r"\'\'\'")
        is_package = not file or file.endswith("/__init__.py")
        table += f"        '{name}': ({is_package}, '''\\\n{literal}\n'''),\n"
    text, encoding = text_of(finder.source)
    lines = [line + "\n" for line in text.split("\n")]
    # The #! line, the encoding and imports from __future__ must stay first.
    start = next(number for number, line in enumerate(lines) if not line.startswith("#"))
    for node in ast.parse(text).body:
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            start = node.end_lineno or start
    lines.insert(start, template.replace("        # MODULES\n", table))
    return "".join(lines)[:-1].encode(encoding, "backslashreplace")


def main(task: str, folder_list: str, *rest: str) -> bytes:
    folders = [folder for folder in folder_list.split(":") if folder]
    if task == "paths":
        paths = {path for source in rest for path in Finder(source, folders).paths - {source}}
        return b"".join(os.fsencode(path) + b"\0" for path in sorted(paths))
    finder = Finder(rest[0], folders)
    outside = sorted(finder.top_names - finder.modules.keys())
    foreign = " ".join(name for name in outside if not importlib.util.find_spec(name))
    return foreign.encode() + b"\n" + (bundle(finder, rest[1]) if finder.modules else b"")


sys.stdout.buffer.write(main(*sys.argv[1:]))
