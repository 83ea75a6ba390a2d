"""After kill -9 or a full disk, nothing saved is lost or half written, and no worker is left."""

import ctypes
import os
import random
import signal
import subprocess
import time
import unittest
from pathlib import Path

from folders import ASSAY, FAULTY, FolderTest, contents, findings, read, run

PR_SET_CHILD_SUBREAPER = 36


class Durability(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        # Orphaned workers become children of this process.
        self.assertEqual(ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0), 0)
        self.out = self.root / "campaign"
        self.random = random.Random(1)
        self.saved: dict[str, bytes] = {}
        self.counts: dict[str, int] = {}

    def assert_intact(self) -> None:
        files = {name: data for name, data in contents(self.out).items() if "/." not in "/" + name}
        self.assertLessEqual(self.saved.keys(), files.keys())
        for name, data in files.items():
            if name.endswith(".json"):
                read(self.out / name)
            else:
                self.assertEqual(data, self.saved.get(name, data), name)
            if name.endswith(".mlir"):
                self.assertTrue(data.rstrip().endswith(b"\n}"), name)
        counts = {}
        for name, record in findings(self.out).items():
            counts[name] = record["times_seen"]
            self.assertIn(b"while the fault is there.\n", files[f"findings/{name}/issue.md"])
            self.assertIn(f"findings/{name}/repro.mlir", files)
            self.assertTrue(files[f"findings/{name}/repro.py"].endswith(b"sys.exit(main())\n"))
        if "stats.json" in files:
            counts["programs"] = read(self.out / "stats.json")["programs"]
        for name, count in self.counts.items():
            self.assertGreaterEqual(counts[name], count, name)
        self.saved, self.counts = files, counts

    def reap_workers(self) -> int:
        """Fails if one is still running after a while."""
        reaped, deadline = 0, time.monotonic() + 60
        try:
            while time.monotonic() < deadline:
                reaped += os.waitpid(-1, os.WNOHANG)[0] != 0
                time.sleep(0.01)
        except ChildProcessError:
            return reaped
        self.fail("a worker was left behind")

    def assert_resumes(self, target: list[str], runs: int) -> None:
        before = self.counts.get("programs", 0)
        self.succeed("fuzz", "--out", self.out, "--runs", runs, *target)
        self.assert_intact()
        self.assertGreater(self.counts["programs"], before)
        self.assertEqual(list(self.out.rglob(".*")), [])
        self.succeed("report", self.out)

    def kill_after(self, seconds: float, target: list[str]) -> None:
        """Counts from the campaign's first save, so that a slow start does not take every kill."""

        def stamp(path: Path) -> int:
            return path.stat().st_mtime_ns if path.exists() else 0

        before = stamp(self.out / "stats.json")
        with subprocess.Popen([ASSAY, "fuzz", "--out", self.out, "--seed", "1", "-j", "2", *target]) as campaign:
            while stamp(self.out / "stats.json") == before and campaign.poll() is None:
                time.sleep(0.01)
            time.sleep(seconds)
            campaign.kill()
        self.assertEqual(campaign.returncode, -signal.SIGKILL)
        self.assert_intact()

    def test_twenty_kills(self) -> None:
        self.succeed("fuzz", "--out", self.out, "--runs", 600, "--seed", 1, *FAULTY)
        self.assert_intact()
        self.assertTrue(findings(self.out))
        for _ in range(20):
            self.kill_after(self.random.uniform(0, 0.3), FAULTY)
        self.assert_resumes(FAULTY, 50)

    def test_no_worker_is_left(self) -> None:
        for _ in range(2):
            self.kill_after(self.random.uniform(0.2, 1), [])
            self.assertGreaterEqual(self.reap_workers(), 2)
        result = run("fuzz", "--out", self.out, "--time", "1m", FULL_AT=8)
        self.assertEqual(result.returncode, 2, result.stderr)
        self.reap_workers()
        self.assert_intact()

    def test_kills_in_the_middle_of_a_write(self) -> None:
        drafts = 0
        for step in self.random.sample(range(1, 16), 10):
            result = run("fuzz", "--out", self.out, "--runs", 20000, "--seed", step, *FAULTY, KILL_AT=step)
            self.assertEqual(result.returncode, -signal.SIGKILL)
            self.assert_intact()
            drafts += any(self.out.rglob(".*"))
        self.assertEqual(drafts, 10)
        self.assert_resumes(FAULTY, 50)

    def test_full_disk(self) -> None:
        for step in self.random.sample(range(1, 30), 6):
            result = run("fuzz", "--out", self.out, "--runs", 20000, "--seed", step, *FAULTY, FULL_AT=step)
            self.assertEqual(result.returncode, 2)
            self.assertRegex(result.stderr, "cannot write '.*campaign/.*': No space left on device; .* make room")
            self.assert_intact()
            self.assertEqual(list(self.out.rglob(".*")), [])
        self.assert_resumes(FAULTY, 50)

    def test_a_finding_appears_whole_or_not_at_all(self) -> None:
        program = self.root / "faulty.mlir"
        program.write_text("""!t = tensor<f32> !b = tensor<i1>
            func.func @f(%x: !t, %y: !t) -> !b {
              %0 = "tf.Less"(%x, %y) : (!t, !t) -> !b
              %1 = "tf.LogicalNot"(%0) : (!b) -> !b
              return %1 : !b
            }""")
        save = ["reduce", program, *FAULTY[:4], "--save", self.out / "findings" / "one"]
        for step in range(1, 6):
            self.assertEqual(run(*save, KILL_AT=step).returncode, -signal.SIGKILL)
            self.assertEqual(run(*save, FULL_AT=step).returncode, 2)
            self.assertEqual(findings(self.out), {})
        self.assertEqual(run(*save, KILL_AT=6).returncode, 1)
        self.assert_intact()
        self.assertEqual(list(findings(self.out)), ["one"])


if __name__ == "__main__":
    unittest.main()
