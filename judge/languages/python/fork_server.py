"""The fork server of Python. execution/supervisor/fork_protocol.hpp has the protocol.

usage: python -c THIS_TEXT SCRIPT ARGUMENT...

It compiles the script, and each child runs that as __main__. If it cannot give the script the
start that `python SCRIPT` would, it ends before it is ready, and the script is run afresh.
"""

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import TextIO

CHANNEL = 3
MAX_REQUEST = 16 << 10
# Importing these depends on nothing that differs between runs; random seeds itself after a fork.
PRELOADED = set("array bisect collections copy dataclasses decimal enum fractions functools heapq "
                "itertools json math operator random re string typing".split())


def names_in(code: "CodeType") -> "set[str]":
    inner = (names_in(constant) for constant in code.co_consts if isinstance(constant, type(code)))
    return set(code.co_names).union(*inner)


def preload(code: "CodeType", script_folder: "list[str]") -> None:
    """Imports the standard modules that the script names, unless the user has one of its own."""
    own_folders = script_folder + os.environ.get("PYTHONPATH", "").split(":")
    own_folders = [os.path.abspath(folder) for folder in own_folders if folder]
    whole_path = script_folder + sys.path
    sys.path[:] = [folder for folder in sys.path if folder not in own_folders]
    at_start = set(sys.modules)
    for name in sorted(names_in(code) & PRELOADED) + ["_socket"]:
        __import__(name)
    sys.path[:] = whole_path
    for folder in filter(os.path.isdir, own_folders):
        own_names = {entry.partition(".")[0] for entry in os.listdir(folder)}
        if own_names & (set(sys.modules) - at_start):
            sys.exit()


def report(*numbers: int) -> None:
    os.write(CHANNEL, b"".join(number.to_bytes(8, sys.byteorder) for number in numbers))


def take_request(request: bytes, streams: bytes) -> None:
    for number, stream in enumerate(memoryview(streams).cast("i")):
        os.dup2(stream, number)
        os.close(stream)
    folder, *words = os.fsdecode(request).split("\0")[:-1]
    os.chdir(folder)
    for variable in words[len(sys.argv):]:
        name, _, value = variable.partition("=")
        os.environ[name] = value
    sys.argv[:] = words[:len(sys.argv)]


def serve() -> None:
    """Returns only in a child. That does little, since it must copy each page that it touches."""
    sockets = sys.modules["_socket"]
    channel = sockets.socket(fileno=CHANNEL)
    report(0, 0, 0)
    while True:
        request, controls, _, _ = channel.recvmsg(MAX_REQUEST, sockets.CMSG_SPACE(12))
        if not request:
            os._exit(0)
        take_request(request, controls[0][2])
        child = os.fork()
        if child == 0:
            channel.close()
            os.setpgid(0, 0)
            return
        _, status, usage = os.wait4(child, 0)
        report(status, int(1e6 * (usage.ru_utime + usage.ru_stime)), usage.ru_maxrss)


def empty_main(script: str) -> "ModuleType":
    main = type(sys)("__main__")
    vars(main).update(__file__=script, __cached__=None, __annotations__={},
                      __builtins__=sys.modules["builtins"])
    return main


def flush(streams: "list[TextIO | None]") -> None:
    for stream in streams:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def take_main_apart() -> None:
    # The collector might close a file before the buffer that writes to it.
    file_type = sys.modules["_io"]._IOBase
    flush([sys.stdout, sys.stderr])
    flush([found for found in gc.get_objects() if isinstance(found, file_type)])
    del sys.modules["__main__"]
    gc.collect()


def run(code: "CodeType", script: str) -> None:
    """Runs the script, and ends as the interpreter would, but takes at most __main__ apart."""
    modules = len(sys.modules)
    sys.modules["__main__"] = empty_main(script)
    try:
        exec(code, vars(sys.modules["__main__"]))
    except SystemExit as ending:
        if ending.code is not None and repr(ending.code) != "0":
            raise
    # A module that the script has loaded may hold output that only a full end would write.
    if sys.implementation.name != "cpython" or len(sys.modules) != modules:
        return
    for module, step in (("threading", "_shutdown"), ("atexit", "_run_exitfuncs")):
        if module in sys.modules:
            getattr(sys.modules[module], step)()
    kinds = set(map(type, gc.get_objects()))  # Those from before the fork are frozen, and left out.
    if any(hasattr(kind, "__del__") for kind in kinds):
        take_main_apart()
    flush([sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__])
    os._exit(0)


def main() -> None:
    del os.environ["JUDGE_FORK_SERVER"], sys.argv[0]
    script = sys.argv[0]
    script_folder = []
    if sys.path[0] == "":
        del sys.path[0]
        script_folder = [os.path.dirname(os.path.realpath(script))]
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec", dont_inherit=True)
    preload(code, script_folder)
    sys.modules["judge_fork_server"] = sys.modules["__main__"]
    if sys.implementation.name == "cpython":
        gc.freeze()  # A collection would touch every page, and the child would copy each.
    serve()
    run(code, script)


if __name__ == "__main__":
    main()
