"""Our parsers under a coverage-guided fuzzer. Needs `pip install atheris`.

    python -m benchmarks.fuzz TARGET [--seconds 600] [--replay FILE]

It goes on after a finding, and keeps the first input that reaches each one.
"""

import argparse
import os
import re
import sys
import tempfile
import traceback
from pathlib import Path

import argon2
import atheris

with atheris.instrument_imports(include=["paravia_protocol", "paravia_server"]):
    from paravia_server import games

    games.install()
    from benchmarks.fuzz.halls import STUCK_SECONDS
    from benchmarks.fuzz.targets import TARGETS
    from paravia_server.hall.accounts import passwords


def fuzz(target, folder, seconds):
    """libFuzzer ends the process itself."""
    corpus, words = folder / "corpus", folder / "words"
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(target.seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    known = {word.decode() for seed in target.seeds for word in re.findall(rb"[a-z_]{2,}", seed)}
    words.write_text("".join(f'"{word}"\n' for word in sorted(known)))

    def attempt(data):
        try:
            target(data.ljust(2))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1:]
            where = "".join(f"-{Path(at.filename).stem}-{at.lineno}" for at in place)
            if not (kept := folder / f"finding-{type(error).__name__}{where}").exists():
                kept.write_bytes(data)
                traceback.print_exc()

    options = [f"-max_total_time={seconds}", f"-dict={words}", "-max_len=600", "-len_control=0"]
    options += [f"-artifact_prefix={folder}/finding-", f"-timeout={2 * STUCK_SECONDS}"]
    atheris.Setup([sys.argv[0], str(corpus), *options, "-print_final_stats=1"], attempt)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir(), "paravia-fuzz"))
    parser.add_argument("--replay", type=Path, help="run this one input")
    options = parser.parse_args()
    (folder := options.out / options.target).mkdir(parents=True, exist_ok=True)
    passwords.HASHER = argon2.PasswordHasher(1, 8, 1)  # or hashing would take all the time
    memory = "/dev/shm" if Path("/dev/shm").is_dir() else None
    with tempfile.TemporaryDirectory(dir=memory) as scratch:
        if options.replay:
            TARGETS[options.target](Path(scratch))(options.replay.read_bytes().ljust(2))
            return
        if not (child := os.fork()):  # so that someone is left to tidy up and report
            fuzz(TARGETS[options.target](Path(scratch)), folder, options.seconds)
        status = os.waitpid(child, 0)[1]
    findings = sorted(folder.glob("finding-*"))
    print(f"{len(findings)} findings", *findings, sep="\n")
    sys.exit(bool(findings or status))


if __name__ == "__main__":
    main()
