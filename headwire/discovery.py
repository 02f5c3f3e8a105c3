"""A command group whose commands are the modules of a package."""

import pkgutil
from importlib import import_module
from typing import Any

import click

from headwire.settings import config_option, leaf_commands


class PackageGroup(click.Group):
    """Imports only the command that is called, so that reading commands start quickly."""

    def __init__(self, package: str, **settings: Any) -> None:
        super().__init__(**settings)
        self._package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(m.name for m in pkgutil.iter_modules(import_module(self._package).__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands and cmd_name in self.list_commands(ctx):
            command = import_module(f"{self._package}.{cmd_name}").command
            command.name = cmd_name
            if not isinstance(command, PackageGroup):
                for leaf in leaf_commands(ctx, command):
                    config_option(leaf)
            self.add_command(command)
        return self.commands.get(cmd_name)
