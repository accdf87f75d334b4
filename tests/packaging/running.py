import subprocess


def run(command, environment, folder=None):
    done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout


def write_reports(command, transcript, environment, folder):
    reports = {kind: folder / f"report.{kind}" for kind in ("html", "json")}
    for kind, path in reports.items():
        run([*command, "report", transcript, "--format", kind, "-o", path], environment, folder)
    return {kind: path.read_bytes() for kind, path in reports.items()}
