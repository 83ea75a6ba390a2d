"""A merge is the union of its inputs, and counts each run once however it arrives."""

import json
import shutil
import signal
import unittest
from collections import Counter
from pathlib import Path

from folders import FAULTY, FolderTest, contents, findings, read, run


def counts(*folders: Path) -> Counter[str]:
    total: Counter[str] = Counter()
    for folder in folders:
        stats = read(folder / "stats.json")
        total.update({key: stats[key] for key in ("programs", "inconclusive", "unreduced")})
        total.update({f"size {size}": count for size, count in stats["sizes"]})
        total.update({name: record["times_seen"] for name, record in findings(folder).items()})
    return +total


class Merging(FolderTest):
    def fuzz(self, name: str, *flags: object, runs: int = 40) -> Path:
        self.succeed("fuzz", "--out", self.root / name, "--runs", runs, *FAULTY, *flags)
        return self.root / name

    def merge(self, name: str, *inputs: Path) -> Path:
        self.succeed("merge", "--out", self.root / name, *inputs)
        return self.root / name

    def plant(self, name: str, cause: str, ops: int, corpus: dict[str, str]) -> Path:
        """A campaign with one finding of `ops` ops, seen twice, and the given corpus."""
        folder = self.fuzz(name, "--seed", 1, runs=1)
        for below in ("corpus", "findings"):
            shutil.rmtree(folder / below)
        (folder / "corpus").mkdir()
        for label, line in corpus.items():
            (folder / "corpus" / f"{label}.mlir").write_text(f"{line}\n// {label}\nmodule {{\n}}\n")
        stats = read(folder / "stats.json") | {"patterns": {"A": cause == "fold:tf.Neg", "B": False, cause: True}}
        (folder / "stats.json").write_text(json.dumps(stats))
        finding = folder / "findings" / "twin-value"
        finding.mkdir(parents=True)
        record = {"id": finding.name, "kind": "value", "cause": cause, "pipeline": "canonicalize", "times_seen": 2}
        (finding / "finding.json").write_text(json.dumps(record))
        (finding / "issue.md").write_text(cause)
        body = '"tf.NoOp"() : () -> ()\n' * ops
        (finding / "repro.mlir").write_text(f"func.func @main() {{\n{body}return\n}}\n")
        return folder

    def test_four_shards(self) -> None:
        shards = [self.fuzz(f"shard{i}", "--seed", 1, "--shard", f"{i}/4", runs=300) for i in range(4)]
        before = [contents(shard) for shard in shards]
        out = self.merge("out", *shards)
        self.assertGreater(len(findings(out)), min(len(findings(shard)) for shard in shards))
        self.assertEqual(counts(out), counts(*shards))
        features = [read(folder / "features.json")["features"] for folder in (out, *shards)]
        self.assertEqual(set(features[0]), set().union(*features[1:]))
        self.assertEqual([contents(shard) for shard in shards], before)

        merged = contents(out)
        for inputs in (shards, [out], [out, *shards, shards[0]]):
            self.assertEqual(contents(self.merge("out", *inputs)), merged)
        self.succeed("report", out)
        self.fuzz("out")
        self.assertGreater(counts(out)["programs"], counts(*shards)["programs"])

    def test_each_run_counts_once(self) -> None:
        a, b, c = (self.fuzz(name, "--seed", ord(name)) for name in "abc")
        out = self.merge("out", self.merge("ab", a, b), self.merge("bc", b, c))
        self.assertEqual(counts(out), counts(a, b, c))
        self.fuzz("a")
        self.assertEqual(counts(self.merge("out", a, b)), counts(a, b, c))

        start = counts(out)
        copies = [shutil.copytree(out, self.root / f"copy{i}") for i in range(2)]
        for i, copy in enumerate(copies):
            self.fuzz(copy.name, "--shard", f"{i}/2")
        self.assertEqual(counts(self.merge("out", *copies)), counts(*copies) - start)

        expected = counts(b, c)
        self.assertEqual(counts(self.merge("b", b, c)), expected)

    def test_the_smaller_reproducer_wins_and_the_corpus_shrinks(self) -> None:
        corpus = {"needless": "// features: 1 2", "old": "", "own": "// features: 9"}
        large = self.plant("large", "fold:tf.Neg", 3, corpus)
        small = self.plant("small", "fold:tf.Abs", 2, {"wide": "// features: 1 2 ffffffffffffffff"})
        for out in (self.merge("one", large, small), self.merge("two", small, large), self.merge("large", small)):
            record = findings(out)["twin-value"]
            self.assertEqual((record["cause"], record["times_seen"]), ("fold:tf.Abs", 4))
            self.assertEqual(record["causes"], ["fold:tf.Abs", "fold:tf.Neg"])
            self.assertEqual((out / "findings/twin-value/issue.md").read_text(), "fold:tf.Abs")
            fired = {"A": True, "B": False, "fold:tf.Abs": True, "fold:tf.Neg": True}
            self.assertEqual(read(out / "stats.json")["patterns"], fired)
            kept = sorted(path.read_text().split("\n")[1] for path in out.glob("corpus/*"))
            self.assertEqual(kept, ["// old", "// own", "// wide"])

    def test_a_merge_that_is_killed_is_mended_by_running_it_again(self) -> None:
        large = self.plant("large", "A", 3, {"needless": "// features: 1"})
        small = self.plant("small", "B", 2, {"wide": "// features: 1 2"})
        shutil.copytree(large, self.root / "whole")
        expected = contents(self.merge("whole", small))
        step = 1
        while True:
            out = shutil.copytree(large, self.root / f"cut{step}")
            if run("merge", "--out", out, small, KILL_AT=step).returncode != -signal.SIGKILL:
                break
            self.assertEqual(contents(self.merge(out.name, small)), expected, step)
            step += 1
        self.assertGreater(step, 10)

    def test_refusals(self) -> None:
        faulty, out = self.fuzz("faulty"), self.root / "out"
        self.succeed("fuzz", "--out", self.root / "sound", "--runs", 1, "--target", "builtin")
        for other, message in (("sound", "default rules .* but .* tf-2019 rules"), ("missing", "has no stats.json")):
            result = run("merge", "--out", out, faulty, self.root / other)
            self.assertEqual(result.returncode, 2)
            self.assertRegex(result.stderr, message)
            self.assertFalse(out.exists())


if __name__ == "__main__":
    unittest.main()
