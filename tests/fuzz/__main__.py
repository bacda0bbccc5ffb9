"""Fuzzes the readers of users' files, and fails if any crashes, hangs or runs away with memory."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.fuzz.targets import READERS, ROOT


def passes(stage, reader, *arguments):
    with TemporaryDirectory(prefix="burstein-fuzz-") as scratch:  # libFuzzer leaves without tidying up
        command = [sys.executable, "-m", "tests.fuzz.stages", stage, reader, *map(str, arguments)]
        return not subprocess.run(command, cwd=ROOT, env=os.environ | {"TMPDIR": scratch}).returncode


def is_quiet(reader, folder, seconds):
    print(f"== {reader}", flush=True)
    earlier = set(folder.glob("findings/*"))
    stages = {"search": seconds, "stretch": seconds / 10, "cover": 0}
    if all(passes(stage, reader, folder, share) for stage, share in stages.items()):
        return True
    for kept in set(folder.glob("findings/*")) - earlier:
        print(f'To repeat the finding: make fuzz ARGS="{reader} --replay {kept}"', flush=True)
    return False


def main():
    parser = argparse.ArgumentParser(prog="make fuzz", description=__doc__)
    parser.add_argument("readers", nargs="*", help=f"any of {', '.join(READERS)}; all by default")
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time for each reader's search")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="run one input through one reader")
    args = parser.parse_args()
    if unknown := set(args.readers) - set(READERS):
        parser.error(f"{min(unknown)} is not one of {', '.join(READERS)}")
    if args.replay:
        if len(args.readers) != 1:
            parser.error("--replay needs one reader")
        return not passes("replay", args.readers[0], args.replay.resolve())
    readers = args.readers or READERS
    failed = [each for each in readers if not is_quiet(each, ROOT / "build/fuzz" / each, args.seconds)]
    print(f"Failed: {', '.join(failed)}" if failed else "No findings")
    return bool(failed)


sys.exit(main())
