"""A tool's completion for fish."""

from described import Command, Option

COMMAND_TEST = """\
function __{tool}_is -a name
    set -e argv
    argparse -s {options} -- (commandline -opc)[2..] 2>/dev/null
    test "$argv[1]" = "$name"
end
"""


def quote(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def values(option: Option) -> list[str]:
    offer = " ".join(option.words)
    if offer and option.takes_list:
        offer = f"(__fish_append , {offer})"
    elif option.takes_folder:
        offer = "(__fish_complete_directories)"
    flags = ["-F" if option.takes_file else "-f"]
    return flags + ["-a", quote(offer)] * bool(offer)


def rule(option: Option) -> list[str]:
    if option.is_positional:
        return values(option)
    flags = [
        f"-l {name[2:]}" if name[1] == "-" else f"-s {name[1:]}"
        for name in option.names
    ]
    if option.value:
        flags += ["-r", *values(option)]
    return flags + ["-d", quote(option.help)]


def command_test(tool: Command) -> str:
    """A function that tells whether the command is its argument, or ''."""
    specifications = " ".join(
        "/".join(name.lstrip("-") for name in each.names) + "="
        for each in tool.named
        if each.value
    )
    return COMMAND_TEST.format(tool=tool.name, options=specifications)


def completion(tool: Command) -> str:
    def within(name: str) -> list[str]:
        return ["-n", quote(f'__{tool.name}_is "{name}"')]

    top = within("") if tool.commands else []
    rules = [["-f"]] + [top + rule(option) for option in tool.options]
    for command in tool.commands:
        rules.append(top + ["-a", command.name, "-d", quote(command.summary)])
        rules += [within(command.name) + rule(o) for o in command.options]
    head = command_test(tool) if tool.commands else ""
    return head + "".join(
        f"complete -c {tool.name} {' '.join(each)}\n" for each in rules
    )
