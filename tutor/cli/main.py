"""The `bayes-tutor` command. A subcommand's module is imported only when it is used."""

import errno
import gc
import os
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from tutor.errors import TutorError, mend_for, suggestion
from tutor.terminal.layout import printable
from tutor.terminal.meter import show_long_jobs
from tutor.terminal.screen import is_terminal, prepare_streams
from tutor.version import __version__

# A command, and the module of tutor.cli that defines it as `<command>_command`.
COMMANDS = {
    "practice": "practice",
    "drill": "drill",
    "progress": "progress",
    "explore": "explore",
    "lesson": "browse",
    "list": "browse",
    "solve": "solve",
    "mark": "solve",
    "new": "authoring",
    "check": "authoring",
    "schema": "authoring",
    "assign": "assign",
    "quiz": "quiz",
    "grade": "grade",
    "class": "cohort",
    "export": "export",
}
INTERRUPTED = 130  # the status that shells give to Ctrl-C
_EXAMPLES = """\b
Examples:
  bayes-tutor                             start practising
  bayes-tutor practice --topic odds       one topic
  bayes-tutor solve screening             a worked solution
  bayes-tutor mark screening -- 1:199     how an answer is marked
  bayes-tutor explore                     check your own homework
  bayes-tutor new mine.yaml               start writing questions
"""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            ctx.fail(
                f"there is no command '{printable(cmd_name)}'; {suggestion(cmd_name, COMMANDS)}"
            )
        module = import_module(f"tutor.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["--bank"] and args[2:] and args[2] in COMMANDS:
            args = [args[2], *args[:2], *args[3:]]
        elif not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version")):
            args = ["practice", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            raise SystemExit(INTERRUPTED) from None
        except (TutorError, OSError) as error:
            _fail(error)


def _fail(error: TutorError | OSError) -> NoReturn:
    if isinstance(error, TutorError):
        print(printable(str(error)), file=sys.stderr)
    elif not _is_closed_pipe(error):
        place = f"{error.filename}: " if error.filename else ""
        print(printable(f"{place}{error.strerror or error}; {mend_for(error)}"), file=sys.stderr)
    raise SystemExit(1)


def _is_closed_pipe(error: OSError) -> bool:
    """The reader has had enough, as `head` does. Windows calls that an invalid argument."""
    on_windows = error.errno == errno.EINVAL and not error.filename and not is_terminal(sys.stdout)
    return on_windows or isinstance(error, BrokenPipeError)


@click.group(
    cls=_Commands, epilog=_EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, prog_name="bayes-tutor", message="%(prog)s %(version)s")
def main() -> None:
    """A tutor for Bayes' theorem. With no command, it starts practice."""


def run() -> None:
    gc.set_threshold(50_000)  # by default, a launch spends 8 ms searching its imports for garbage
    prepare_streams()
    show_long_jobs(plain="--plain" in sys.argv)
    try:
        main(prog_name="bayes-tutor")
    except OSError as error:  # from --help or --version, which come before any command
        _drop_output()
        _fail(error)
    except SystemExit as ending:
        try:
            print(end="", flush=True)
        except OSError as error:
            _drop_output()
            if not ending.code:
                _fail(error)
        raise


def _drop_output() -> None:
    """Or Python would try to write what is left as it exits, and print a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
