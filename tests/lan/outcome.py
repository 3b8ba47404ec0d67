from pathlib import Path

SHORT = ("all-fours", "--rule", "target=3")
ONE_DEAL = ("court-piece", "--rule", "target=1")


def agreed_report(lab, programs):
    """All finish with one result, and every record verifies to it. Returns what `verify` says."""
    assert [program.finish() for program in programs] == [0] * len(programs), [
        p.events[-1:] for p in programs
    ]
    assert not any("Traceback" in program.stderr for program in programs), [p.stderr for p in programs]
    endings = [program.events[-1] for program in programs]
    records = {Path(ending["record"]).read_bytes(): ending["record"] for ending in endings}
    verifying = [lab.fourhand(1, "verify", record) for record in records.values()]
    assert [program.finish() for program in verifying] == [0] * len(verifying)
    reports = [program.events[0] | {"file": None} for program in verifying]
    assert all(report == reports[0] for report in reports)
    assert all(
        (end["event"], end["winner"], end["score"])
        == ("match-over", reports[0]["winner"], reports[0]["score"])
        for end in endings
    )
    return reports[0]


def found(report, status):
    """What `doctor` says with that status, by check."""
    return {each["check"]: each["text"] for each in report["findings"] if each["status"] == status}
