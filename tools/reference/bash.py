"""A tool's completion for bash, which bash-completion loads."""

from shlex import quote

from described import Command, Option

SCRIPT = """\
# shellcheck shell=bash
{function}() {{
  local cur prev words cword split word command='' is_value=''
  local offer='' paths=''
  _init_completion -s || return

  for word in "${{words[@]:1:cword-1}}"; do
    if [[ $word == -- ]]; then
      _filedir
      return
    elif [[ -z $command && -z $is_value ]]; then
      case $word in
{before_command}
      esac
    else
      is_value=''
    fi
  done

  case "$command $prev $cur" in
{cases}
  esac

  # A list is completed after its last comma.
  local last=${{cur##*,}}
  local before=${{cur%"$last"}}
  mapfile -t COMPREPLY < <(compgen -P "$before" -W "$offer" -- "$last")
  case $paths in
  files) _filedir ;;
  folders) _filedir -d ;;
  esac
}}
complete -F {function} {tool}
"""


def case(patterns: list[str], words: list[str], values: list[Option]) -> str:
    offer = words + [word for each in values for word in each.words]
    action = f"offer={quote(' '.join(offer))}"
    if any(each.takes_file for each in values):
        action += " paths=files"
    elif any(each.takes_folder for each in values):
        action += " paths=folders"
    return f"  {' | '.join(patterns)}) {action} ;;"


def cases(command: Command, name: str) -> list[str]:
    """What to offer for an option's value, an option, and any other word."""
    lines = [
        case([f"'{name} {word} '*" for word in each.names], [], [each])
        for each in command.named
        if each.value
    ]
    options = [word for each in command.named for word in each.names]
    commands = [each.name for each in command.commands]
    return lines + [
        case([f"'{name} '*' -'*"], options, []),
        case([f"'{name} '*"], commands, command.positionals),
    ]


def completion(tool: Command) -> str:
    before_command = [
        f"      {' | '.join(each.names)}) is_value=yes ;;"
        for each in tool.named
        if each.value
    ]
    lines = cases(tool, "")
    for command in tool.commands:
        before_command.append(f"      {command.name}) command=$word ;;")
        lines += cases(command, command.name)
    return SCRIPT.format(
        tool=tool.name,
        function="_" + tool.name.replace("-", "_"),
        before_command="\n".join(before_command),
        cases="\n".join(lines),
    )
