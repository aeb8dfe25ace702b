"""The commands and options that a tool describes with --help-json."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# The words for a value that tell a shell to offer paths.
FILES = {"EXE", "FILE", "PATH", "POOL", "ARG"}
FOLDERS = {"BUILD", "DIR"}


@dataclass(frozen=True)
class Option:
    names: tuple[str, ...]
    value: str
    help: str
    heading: str
    required: bool
    repeats: bool
    choices: tuple[str, ...]

    @property
    def is_positional(self) -> bool:
        return not self.names[0].startswith("-")

    @property
    def label(self) -> str:
        """As in `-j, --jobs N` or `FILE...`."""
        if self.is_positional:
            return self.value + "..." * self.repeats
        return f"{', '.join(self.names)} {self.value}".rstrip()

    @property
    def explanation(self) -> str:
        """The help, with the choices unless it names them all."""
        if all(word in self.help + self.value for word in self.choices):
            return self.help
        return f"{self.help}. Takes {', '.join(self.choices)}"

    @property
    def words(self) -> tuple[str, ...]:
        """The fixed values, also those in a name such as `time|FILE`."""
        return self.choices or tuple(
            word for word in self.value.split("|") if word.islower()
        )

    @property
    def takes_list(self) -> bool:
        return self.value == "LIST"

    @property
    def takes_file(self) -> bool:
        return self.value.endswith(tuple(FILES))

    @property
    def takes_folder(self) -> bool:
        return self.value in FOLDERS


@dataclass(frozen=True)
class Command:
    """A tool, or one of its commands."""

    invocation: str
    version: str
    summary: str
    options: list[Option]
    trailing: str
    paragraphs: list[str]
    glossaries: list[tuple[str, list[tuple[str, str]]]]
    examples: list[str]
    commands: list["Command"]

    @property
    def name(self) -> str:
        return self.invocation.split()[-1]

    @property
    def page(self) -> str:
        """The name of its man page, and its anchor in Markdown."""
        return self.invocation.replace(" ", "-")

    @property
    def named(self) -> list[Option]:
        return [each for each in self.options if not each.is_positional]

    @property
    def positionals(self) -> list[Option]:
        return [each for each in self.options if each.is_positional]

    @property
    def synopsis(self) -> str:
        """What follows the invocation."""
        words = ["[OPTIONS]"] + ["COMMAND"] * bool(self.commands)
        for each in self.positionals:
            words.append(each.label if each.required else f"[{each.label}]")
        return " ".join(words + ["[-- FLAGS]"] * bool(self.trailing))

    @property
    def groups(self) -> dict[str, list[Option]]:
        groups = {"Arguments": self.positionals} if self.positionals else {}
        for each in self.named:
            groups.setdefault(each.heading, []).append(each)
        return groups


def read_option(fields: dict[str, Any]) -> Option:
    names = fields["names"]
    return Option(
        **fields
        | {
            "names": tuple(names.split(",")),
            "value": fields["value"] or names * (names[0] != "-"),
            "choices": tuple(fields["choices"]),
        }
    )


def read_command(fields: dict[str, Any]) -> Command:
    return Command(
        **fields
        | {
            "summary": fields["summary"].rstrip("."),
            "options": list(map(read_option, fields["options"])),
            "commands": list(map(read_command, fields["commands"])),
        }
    )


def describe(tool: Path) -> Command:
    return read_command(
        json.loads(subprocess.check_output([tool, "--help-json"]))
    )
