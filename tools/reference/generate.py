"""Writes the man pages, shell completion and reference of the built tools."""

import argparse
from pathlib import Path

import bash
import fish
import man
import markdown
import zsh
from described import Command, describe


def shared_files(tools: list[Command]) -> dict[str, str]:
    """By their paths below a prefix's `share`."""
    files = {}
    for tool in tools:
        name = tool.name
        files[f"bash-completion/completions/{name}"] = bash.completion(tool)
        files[f"zsh/site-functions/_{name}"] = zsh.completion(tool)
        files[f"fish/vendor_completions.d/{name}.fish"] = fish.completion(tool)
        others = [other for other in tools if other is not tool]
        files[f"man/man1/{name}.1"] = man.page(tool, tool.commands + others)
        for command in tool.commands:
            files[f"man/man1/{command.page}.1"] = man.page(command, [tool])
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, help="the folder of the tools")
    parser.add_argument("--share", type=Path, help="the folder to fill")
    parser.add_argument("--markdown", type=Path, help="the file to write")
    asked = parser.parse_args()

    names = ["fep", "fep-mutate", "fep-instrument"]
    tools = [describe(asked.bin / name) for name in names]
    if asked.markdown:
        asked.markdown.write_text(markdown.reference(tools), "utf-8")
    if asked.share:
        for path, text in shared_files(tools).items():
            (asked.share / path).parent.mkdir(parents=True, exist_ok=True)
            (asked.share / path).write_text(text, "utf-8")


if __name__ == "__main__":
    main()
