from session_analyzer import analyze


def test_a_report_that_the_browser_saved_again_still_loads(page, sample, tmp_path):
    """Saving a page writes out the page as it is drawn, under a comment of its own."""
    page.get_by_role("heading", name=sample["sessions"][0]["title"]).wait_for()
    path = tmp_path / "session-analyzer.htm"
    path.write_bytes(
        page.content().replace("<html", "\n<!-- saved from url=(0013)about:internet -->\n<html", 1).encode()
    )
    assert analyze(path) == sample
