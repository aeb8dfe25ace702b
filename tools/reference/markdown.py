"""docs/commands.md. A group of options that recurs is given once."""

from collections.abc import Iterable

from described import Command, Option

HEAD = """\
# Commands

<!-- Generated from the options by `scripts/build update-commands`. -->

Every command takes `-h` and `--help`, and has a man page, such as `fep-run`.\
"""
ESCAPES = str.maketrans({each: "\\" + each for each in "\\*<[|"})


def table(title: str, rows: Iterable[tuple[str, str]]) -> str:
    lines = [f"| {title} | |", "|---|---|"]
    for term, meaning in rows:
        term = term.replace("|", r"\|")
        lines.append(f"| {term} | {meaning.translate(ESCAPES)} |")
    return "\n".join(lines)


def link(command: Command) -> str:
    return f"[`{command.invocation}`](#{command.page})"


def entry(
    command: Command, given: dict[tuple[Option, ...], Command]
) -> list[str]:
    """Adds to `given` the groups that are given here for the first time."""
    usage = [f"{command.invocation} {command.synopsis}", *command.examples]
    blocks = [f"## {command.invocation}", f"{command.summary}."]
    blocks += ["\n".join(["```sh", *usage, "```"]), *command.paragraphs]
    if command.commands:
        rows = ((link(each), each.summary) for each in command.commands)
        blocks.append(table("Commands", rows))
    notes = []
    if command.trailing:
        notes.append(f"After `--`: {command.trailing}.")
    for heading, group in command.groups.items():
        options = tuple(each for each in group if "--help" not in each.names)
        first = given.setdefault(options, command)
        if first is not command and len(options) > 1:
            notes.append(f"{heading}: as for {link(first)}.")
        elif options:
            rows = ((f"`{each.label}`", each.explanation) for each in options)
            blocks.append(table(heading, rows))
    for heading, terms in command.glossaries:
        blocks.append(table(heading, ((f"`{t}`", m) for t, m in terms)))
    return blocks + [" ".join(notes)] * bool(notes)


def reference(tools: list[Command]) -> str:
    blocks = [HEAD]
    given: dict[tuple[Option, ...], Command] = {}
    for tool in tools:
        for command in [tool, *tool.commands]:
            blocks += entry(command, given)
    return "\n\n".join(blocks) + "\n"
