"""The public functions' parameters and the commands' flags. Run on a release, it prints that release's."""

import inspect
import json

import typer.main

import rarelex
from rarelex.cli import app


def surface():
    functions = {name: getattr(rarelex, name) for name in rarelex.__all__ if name.islower()}
    methods = ("translate", "save", "load", "without_text")
    functions |= {f"Translator.{name}": getattr(rarelex.Translator, name) for name in methods}
    functions["Translation"] = rarelex.Translation
    commands = typer.main.get_command(app).commands
    return {
        "functions": {
            name: {p.name: p.kind.name for p in inspect.signature(function).parameters.values()}
            for name, function in functions.items()
        },
        "flags": {
            name: [flag for p in command.params for flag in (*p.opts, *p.secondary_opts) if flag[0] == "-"]
            for name, command in commands.items()
        },
    }


if __name__ == "__main__":
    print(json.dumps(surface(), indent=1))
