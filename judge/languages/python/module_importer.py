import importlib.machinery as _machinery
import sys as _sys
from types import ModuleType as _Module


class _Bundled:
    """Lets `import` find the solution's own modules in this file."""

    modules: "dict[str, tuple[bool, str]]" = {
        # MODULES
    }

    def find_spec(self, name: str, *_: object) -> "_machinery.ModuleSpec | None":
        if name not in self.modules:
            return None
        # Deriving from importlib.abc.Loader would slow the solution's start.
        return _machinery.ModuleSpec(name, self,  # type: ignore[arg-type]
                                     is_package=self.modules[name][0])

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: _Module) -> None:
        name = module.__name__
        module.__file__ = name.replace(".", "/") + ".py"
        code = compile(self.modules[name][1], module.__file__, "exec", dont_inherit=True)
        exec(code, module.__dict__)


_sys.meta_path.insert(_sys.meta_path.index(_machinery.PathFinder), _Bundled())
