"""A command's man page."""

from collections.abc import Iterable

from described import Command

# Characters that roff would act on, or print as ones that no shell takes.
ESCAPES = str.maketrans(
    {"\\": r"\e", "-": r"\-", "'": r"\(aq", '"': r"\(dq", "`": r"\(ga"}
    | {"^": r"\(ha", "~": r"\(ti", "\n": " "}
)


def escaped(text: str) -> str:
    return r"\&" * text.startswith(".") + text.translate(ESCAPES)


def listing(terms: Iterable[tuple[str, str]]) -> list[str]:
    return [
        f".TP\n\\fB{escaped(term)}\\fR\n{escaped(meaning)}."
        for term, meaning in terms
    ]


def section(title: str, lines: list[str]) -> list[str]:
    return [f'.SH "{escaped(title.upper())}"', *lines] if lines else []


def page(command: Command, related: list[Command]) -> str:
    title = escaped(command.page.upper())
    summary = escaped(command.summary[0].lower() + command.summary[1:])
    synopsis = [f".B {escaped(command.invocation)}", escaped(command.synopsis)]
    prose = [f"{command.summary}.", *command.paragraphs]
    if command.trailing:
        prose.append(f"After --: {command.trailing}.")

    lines = [f'.TH {title} 1 "" "fep {command.version}" "fep Manual"']
    lines += [".nh", ".ad l"]
    lines += section("Name", [rf"{escaped(command.page)} \- {summary}"])
    lines += section("Synopsis", synopsis)
    lines += section("Description", ["\n.PP\n".join(map(escaped, prose))])
    lines += section(
        "Commands", listing((c.name, c.summary) for c in command.commands)
    )
    for heading, options in command.groups.items():
        lines += section(
            heading, listing((o.label, o.explanation) for o in options)
        )
    for heading, terms in command.glossaries:
        lines += section(heading, listing(terms))
    if command.examples:
        examples = map(escaped, command.examples)
        lines += section("Examples", [".EX", *examples, ".EE"])
    others = (f".BR {escaped(other.page)} (1)" for other in related)
    lines += section("See also", [",\n".join(others)])
    return "\n".join(lines) + "\n"
