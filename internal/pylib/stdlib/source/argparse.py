"""A script has no command line, so each argument takes its default."""

import types
from typing import Any

import _gap

SUPPRESS = "==SUPPRESS=="


class Namespace(types.SimpleNamespace):
    _title = "Namespace"


class ArgumentParser:
    __lacks__ = "add_subparsers error exit format_help format_usage print_help print_usage"

    def __init__(self, prog: Any = None, usage: Any = None, description: Any = None, epilog: Any = None, formatter_class: Any = None,
                 add_help: bool = True, allow_abbrev: bool = True) -> None:
        self._defaults: dict[str, Any] = {}

    def add_argument(self, *flags: str, action: Any = None, nargs: Any = None, const: Any = None, default: Any = None, type: Any = None,
                     choices: Any = None, required: bool = False, help: Any = None, metavar: Any = None, dest: Any = None,
                     version: Any = None) -> None:
        flag = next((flag for flag in flags if flag.startswith("--")), flags[0])
        positional = not flag.startswith("-")
        if required or positional and nargs not in ("?", "*"):
            default = _gap.missing(f"the command-line argument {flag}")
        elif default is None and action in ("store_true", "store_false"):
            default = action == "store_false"
        elif default is None and positional and nargs == "*":
            default = []
        elif isinstance(default, str) and type is not None:
            default = type(default)
        self._defaults.setdefault(dest or flag.lstrip("-").replace("-", "_"), default)

    def add_argument_group(self, title: Any = None, description: Any = None) -> Any:
        return self

    def add_mutually_exclusive_group(self) -> Any:
        return self

    def set_defaults(self, **defaults: Any) -> None:
        self._defaults.update(defaults)

    def parse_args(self, args: Any = None) -> Any:
        if args:
            return _gap.unsupported("parsing a list of arguments with argparse")
        return Namespace(**self._defaults)

    def parse_known_args(self, args: Any = None) -> Any:
        return self.parse_args(args), []
