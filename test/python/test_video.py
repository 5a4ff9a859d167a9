# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

import datetime
import http.server
import logging
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest

import xface


@pytest.fixture
def door(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> xface.PhotoRecognizer:
    """Saves a model of Ann and Bo as m.yml, and a second of Ann as door.mkv."""
    monkeypatch.chdir(tmp_path)
    photos = [np.pad(face, 30, mode="edge") for face in xface.syntheticFaces(2, 4).images]
    model = xface.PhotoRecognizer()
    model.enrol(photos[:4], name="Ann")
    model.enrol(photos[4:], name="Bo")
    model.save("m.yml")
    command = "ffmpeg -v error -f rawvideo -pix_fmt gray -s 152x172 -r 10 -i - -c:v ffv1 door.mkv"
    subprocess.run(command.split(), input=photos[0].tobytes() * 10, check=True)
    return model


def test_a_tracker_follows_a_source(door: xface.PhotoRecognizer) -> None:
    source = xface.VideoSource(Path("door.mkv"))
    tracker = xface.FaceTracker(door)
    faces = [tracker.track(image, seconds) for image, seconds in source]
    assert (len(faces), faces[-1][0].name) == (10, "Ann")
    assert (source.isLive, source.frameRate, source.startTime, source.damage) == (False, 10, None, "")
    tracker.finish()
    (visit,) = tracker.takeVisits()
    assert visit[:3] == ("Ann", 0, pytest.approx(0.9))
    assert door.identify(visit.pictures[0])[0].name == "Ann"
    source.close()
    with pytest.raises(xface.error, match="closed"):
        next(source)


def test_watch_leads_to_a_sheet(door: xface.PhotoRecognizer, caplog: pytest.LogCaptureFixture) -> None:
    visits: list[xface.Visit] = []
    start = datetime.datetime(2025, 3, 31, 8, 30).timestamp()
    assert xface.watch("m.yml", ["gone.mkv", "door.mkv"], log="seen.csv", starts=[0, start], onVisit=visits.append) == 1
    assert caplog.record_tuples == [("xface", logging.WARNING, "gone.mkv: No such file or directory")]
    assert [(v.name, v.firstSeen, v.source, v.clockTime) for v in visits] == [("Ann", start, "door.mkv", True)]
    sheet = xface.attendance(door, "seen.csv", first=datetime.date(2025, 3, 31))
    assert sheet.rows == [("2025-03-31", "Ann", "08:30:00", "08:30:00", 1), ("2025-03-31", "Bo", "", "", 0)]
    assert sheet.csv.endswith("2025-03-31,Bo,absent,,,0\n")


@pytest.mark.usefixtures("door")
def test_an_address_with_a_size_is_a_recording_or_a_snapshot() -> None:
    for arguments in ("-c:v mpeg2video -q:v 2 -r 25 door.ts", "-frames:v 1 snap.jpg", "-frames:v 1 -f mjpeg snap.cgi"):
        subprocess.run(f"ffmpeg -v error -i door.mkv {arguments}".split(), check=True)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        assert not xface.VideoSource(address + "door.ts").isLive
        for snapshot in ("snap.jpg", "snap.cgi"):
            with pytest.raises(xface.error, match="one picture"):
                xface.VideoSource(address + snapshot)
        server.shutdown()


@pytest.mark.usefixtures("door")
def test_a_log_that_was_cut_inside_a_quote_goes_on() -> None:
    header = "name,first_seen,last_seen,distance,source\n"
    Path("seen.csv").write_text(header + 'Bo,2025-03-30T08:00:00Z,2025-03-30T08:00:01Z,1,"door, fr')
    xface.watch("m.yml", "door.mkv", log="seen.csv", starts=[datetime.datetime(2025, 3, 31, 12).timestamp()])
    sheet = xface.attendance(xface.PhotoRecognizer.load("m.yml"), "seen.csv")
    assert [row[1] for row in sheet.rows if row[4]] == ["Bo", "Ann"]


@pytest.mark.usefixtures("door")
def test_the_open_visit_is_logged_however_a_watch_ends() -> None:
    frames: list[xface.Frame] = []
    xface.watch("m.yml", "door.mkv", log="a.csv", onFrame=lambda f, _: frames.append(f), stop=lambda: len(frames) == 5)

    def interrupt(frame: xface.Frame, _: list[xface.Match]) -> None:
        if frame.seconds > 0.35:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        xface.watch("m.yml", "door.mkv", log="b.csv", onFrame=interrupt)
    assert "Ann,0.00,0.40" in Path("a.csv").read_text() == Path("b.csv").read_text()
