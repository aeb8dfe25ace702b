"""A tool's completion for zsh."""

from shlex import quote

from described import Command, Option

ESCAPES = str.maketrans({each: "\\" + each for each in "\\[]:"})

WITH_COMMANDS = """\
local curcontext=$curcontext state state_descr line
local -A opt_args
{options} \\
  ': :->command' '*:: :->arguments' && return

case $state:$words[1] in
command:*)
  local -a commands=({commands})
  _describe command commands ;;
{cases}
esac"""


def value(option: Option) -> str:
    """The `:message:action` of _arguments."""
    words = " ".join(option.words)
    if words and option.takes_file:
        action = f"{{compadd {words}; _files}}"
    elif words:
        action = f"({words})"
        if option.takes_list:
            action = f"_sequence compadd - {words}"
    elif option.takes_file:
        action = "_files"
    else:
        action = "_files -/" if option.takes_folder else " "
    return f":{option.value}:{action}"


def specifications(option: Option) -> list[str]:
    repeats = "*" * option.repeats
    if option.is_positional:
        return [repeats + value(option)]
    text = f"[{option.help.translate(ESCAPES)}]"
    if not option.value:
        return [name + text for name in option.names]
    return [
        f"{repeats}{name}{'=' if name[1] == '-' else '+'}{text}{value(option)}"
        for name in option.names
    ]


def arguments(command: Command, flags: str = "-S") -> str:
    every = [spec for each in command.options for spec in specifications(each)]
    return " \\\n  ".join([f"_arguments {flags}", *map(quote, every)])


def completion(tool: Command) -> str:
    body = arguments(tool)
    if tool.commands:
        body = WITH_COMMANDS.format(
            options=arguments(tool, "-C"),
            commands="\n    ".join(
                quote(f"{each.name}:{each.summary}") for each in tool.commands
            ),
            cases="\n".join(
                f"arguments:{each.name}) {arguments(each)} ;;"
                for each in tool.commands
            ),
        )
    return f"#compdef {tool.name}\n\n{body}\n"
