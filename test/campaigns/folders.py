"""Runs assay, and reads campaign folders as a user's script would."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ASSAY = os.environ["ASSAY"]
FAULTY = ["--target", "builtin", "--rules", "tf-2019", "--ops", "6"]


def run(*arguments: object, **fault: int) -> "subprocess.CompletedProcess[str]":
    """`fault` is KILL_AT or FULL_AT; see DiskFaults.c."""
    variables = {name: str(step) for name, step in fault.items()}
    if fault:
        variables["LD_PRELOAD"] = os.environ["DISK_FAULTS"]
    command = [ASSAY, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, check=False)


def read(path: Path) -> Any:
    return json.loads(path.read_text())


def findings(folder: Path) -> dict[str, Any]:
    return {path.name: read(path / "finding.json") for path in folder.glob("findings/[!.]*")}


def contents(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class FolderTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="assay 'café' \"100%\" ")
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name)

    def succeed(self, *arguments: object) -> str:
        """Findings count as success."""
        result = run(*arguments)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        return result.stdout
