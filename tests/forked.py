"""A real table in a process of its own, forked from one that has done the slow imports."""

import multiprocessing
import os
import shutil
import sys
import tempfile
from pathlib import Path

import webui.downloads
from benchmarks.server import LOCAL, Client
from julepe.cli import main

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["julepe.commands.serve", "tests.forked"])


class Forked(Client):
    """`prepare` is called in the new process, before the command."""

    def __init__(self, command, *options, prepare=None):
        (printed, output), (errors, error_output) = _FORKS.Pipe(False), _FORKS.Pipe(False)
        arguments = [command, *LOCAL, *map(str, options)], output, error_output, prepare
        self.downloads = Path(tempfile.mkdtemp())  # in place of the real folder
        self.process = _FORKS.Process(target=_run, args=(*arguments, self.downloads), daemon=True)
        with printed, output, errors, error_output:
            self.process.start()
            self.printed, self.errors = _opened(printed, "r"), _opened(errors, "r")
        super().__init__(self.printed.readline())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.join()
        shutil.rmtree(self.downloads)
        with self.printed, self.errors:
            sys.stderr.write(self.errors.read())  # for the report of a test that fails


def serving(data, *options, prepare=None):
    return Forked("serve", "--camera=none", "--data", data, *options, prepare=prepare)


def _opened(pipe, mode):
    return open(os.dup(pipe.fileno()), mode, buffering=1, encoding="utf-8")


def _run(arguments, output, error_output, prepare, downloads):
    os.dup2(error_output.fileno(), 2)
    sys.stdout, sys.stderr = _opened(output, "w"), _opened(error_output, "w")
    webui.downloads.user_downloads_path = lambda: downloads
    if prepare:
        prepare()
    main(arguments)
