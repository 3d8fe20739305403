"""A warm interpreter: compiles the solution once, and forks for each case.

It never touches sys.stdin or sys.stdout, so each child gets them as new. It imports only what is
built in or loaded anyway, since every page in use makes a fork slower.
"""
import _ast
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

GRADER_SOCKET = 3
# Children share their addresses and the seed of str's hash, so a new server varies those.
CASES_PER_SERVER = 500
# Importing these has no effect that a solution can see. `random` seeds itself again after a fork.
PRELOADABLE = frozenset("""
    __future__ array bisect cmath collections copy dataclasses decimal enum fractions functools
    heapq itertools math numbers operator pprint queue random re statistics string threading time
    types typing""".split())
IS_CPYTHON = sys.implementation.name == "cpython"
Generator = type(each for each in "")
PLAIN_FILES = (io.TextIOWrapper, io.BufferedReader, io.FileIO)


def names_in(source: bytes, path: str) -> "tuple[set[str], set[str]]":
    """The modules that the source imports, and the attributes that it uses."""
    modules, attributes = set(), set()
    nodes: "list[object]" = [compile(source, path, "exec", _ast.PyCF_ONLY_AST)]
    for node in nodes:
        if isinstance(node, _ast.Import):
            modules.update([alias.name for alias in node.names])
        elif isinstance(node, _ast.ImportFrom):
            modules.add(node.module or "")
        elif isinstance(node, _ast.Attribute):
            attributes.add(node.attr)
        if isinstance(node, list):
            nodes.extend(node)
        elif isinstance(node, _ast.AST):
            nodes.extend([getattr(node, field, None) for field in node._fields])
    return modules, attributes


def preload(source: bytes, path: str) -> None:
    folder, script = os.path.split(path)
    for entry in os.scandir(folder):
        if entry.name != script and (entry.is_dir() or entry.name.endswith(".py")):
            return  # It may stand in for a standard module.
    modules, attributes = names_in(source, path)
    before = set(sys.modules)
    for name in sorted(modules & PRELOADABLE):
        __import__(name)
    added = set(sys.modules) - before
    # Whether `collections.abc` exists, for one, depends on what has been imported by then.
    parts = [name.rpartition(".") for name in added]
    exposed = [(package, name) for package, _, name in parts if package and name in attributes]
    for package, name in exposed:
        vars(sys.modules[package]).pop(name, None)
    for name in added if exposed else ():
        del sys.modules[name]


def run(code: "CodeType", names: "dict[str, object]") -> "BaseException | None":
    try:
        # A plain call would take one level of recursion less once it has been specialised.
        exec(*(code, names))
    except BaseException as error:
        return error.with_traceback(error.__traceback__ and error.__traceback__.tb_next)
    return None


def hide_own_frames() -> None:
    """Gives the solution a cold run's depth of recursion. It must be called as deep as run_case."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    usual, low = get_limit(), 50
    names: "dict[str, object]" = {}
    probe = compile("def dive(n):\n global depth\n depth = n\n dive(n + 1)\ndive(2)", "", "exec")
    set_limit(low)
    run(probe, names)
    own = low - int(str(names["depth"]))
    set_limit(usual + own)

    def setrecursionlimit(limit: int) -> None:
        set_limit(limit)  # For its errors.
        set_limit(min(limit + own, 2**31 - 1))

    vars(sys).update(setrecursionlimit=setrecursionlimit,
                     getrecursionlimit=lambda: get_limit() - own)


def exit_code(error: "BaseException | None") -> int:
    """Reports how the solution ended, as the interpreter would."""
    if error is None:
        return 0
    if not isinstance(error, SystemExit):
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    if error.code is None or isinstance(error.code, int):
        code = error.code or 0
        return code & 255 if -2**63 <= code < 2**63 else 255
    print(error.code, file=sys.stderr)
    return 1


def ends_silently(thing: object) -> bool:
    """Whether the finaliser of this object surely prints nothing."""
    if isinstance(thing, Generator):
        return getattr(thing, "gi_frame") is None or getattr(thing, "__name__") == "<genexpr>"
    if isinstance(thing, PLAIN_FILES) and type(thing) in PLAIN_FILES:
        return thing.closed or not thing.writable()
    return type(thing) in (io.BytesIO, io.StringIO)


def needs_finalising(module_count: int) -> bool:
    if not IS_CPYTHON or len(sys.modules) != module_count or sys.stdout is not sys.__stdout__:
        return True
    made = gc.get_objects()  # The server's own are frozen, and not among these.
    kinds = [kind for kind in set(map(type, made)) if hasattr(kind, "__del__")]
    return bool(kinds) and not all([ends_silently(each) for each in made if type(each) in kinds])


def finish(code: int, module_count: int) -> None:
    """Ends the process at once, unless the interpreter's slow way out could make a difference."""
    try:
        threading = sys.modules.get("threading")
        if threading is not None and IS_CPYTHON:
            threading._shutdown()
        if not needs_finalising(module_count):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(code)
    except Exception:
        pass  # The interpreter will meet it again, and report it in its own way.
    if IS_CPYTHON:
        gc.unfreeze()
    sys.exit(code)


def run_case(code: "CodeType", module_count: int) -> None:
    os.close(GRADER_SOCKET)
    finish(exit_code(run(code, vars(sys.modules["__main__"]))), module_count)


def make_main_module(path: str) -> None:
    module = type(sys)("__main__")
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", path)
    vars(module).update(__builtins__=sys.modules["builtins"], __annotations__={}, __file__=path,
                        __cached__=None, __loader__=loader)
    sys.modules["__main__"] = module


def rehearse() -> None:
    """Fills the interpreter's caches, whose pages each child would otherwise have to copy."""
    gc.freeze()
    for _ in range(10):
        with open(os.devnull) as reader, open(os.devnull, "w") as writer:
            words = [reader.read().split(), reader.readline().strip()]
            print(words, file=writer, flush=True)
            needs_finalising(len(sys.modules))
            exit_code(run(compile("def main(): pass", "", "exec"), {}))


def report_on(child: int, reusable: bool) -> bytes:
    _, status, used = os.wait4(child, 0)
    try:
        os.waitpid(-1, os.WNOHANG)
        return b"cold\n"  # It has left processes behind.
    except ChildProcessError:
        return b"%d %d %d %d %d\n" % (status >> 8, status & 127,
                                      (used.ru_utime + used.ru_stime) * 1e6, used.ru_maxrss,
                                      reusable)


def serve(path: str) -> None:
    del sys.path[0]
    __import__("resource")  # For os.wait4, which must not find it in the solution's folder.
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec", dont_inherit=True)
    preload(source, path)
    del sys.argv[0]
    sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    make_main_module(path)
    if IS_CPYTHON:
        # The limit is for every thread, and the others have no frames of ours. With less depth than
        # it should have, a case can only fail, and a failure is run again cold.
        if b"thread" not in source.lower():
            hide_own_frames()
        # A solution that imports these then counts as one that needs finalising.
        del sys.modules["gc"]
        sys.modules.pop("atexit", None)
        rehearse()
        gc.freeze()
    module_count = len(sys.modules)

    os.write(GRADER_SOCKET, b"ready\n")
    cases = 0
    while os.read(GRADER_SOCKET, 1):
        child = os.fork()
        if child == 0:
            run_case(code, module_count)
        cases += 1
        os.write(GRADER_SOCKET, report_on(child, cases < CASES_PER_SERVER))


serve(sys.argv[1])
