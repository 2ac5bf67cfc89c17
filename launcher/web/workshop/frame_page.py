"""Makes the page of the workshop's frame: a published page that also runs a pupil's project."""

from pathlib import Path

from launcher.contract.drawing import picture_limits
from launcher.contract.translation import LAUNCHER_FOLDER
from launcher.host.session import Session
from launcher.web.packing.contents import Contents
from launcher.web.packing.libraries import FOR_TILED, Files
from launcher.web.packing.packed_files import DECODER_FILE
from launcher.web.packing.page import Additions, Page, html_of, json_in_html
from launcher.web.packing.runtime import OGG_DECODER, Runtime
from launcher.web.workshop.starters import starters_in

SOURCES = Path(__file__).with_name("frame")
# The code that a frame has and a published page lacks, as patterns under launcher/.
MORE_CODE = ("kit/**/*.py", "web/workshop/*.py", "web/packing/*.py", "web/page/*.*")


def frame_payload(session: Session, runtime: Runtime) -> str:
    """Wrap the frame's page in a tag that the browser does not run, for page/frame-link.js."""
    text = json_in_html(_frame_html(session, runtime))
    return f'<script type="application/json" id="frame-page">{text}</script>'


def _frame_html(session: Session, runtime: Runtime) -> str:
    """Make the frame's page, with the plugins that the starters need, at their default settings."""
    contents = Contents(session, runtime)
    for starter in starters_in(session.catalog):
        for name in starter.plugins:
            contents.add_plugin(session.catalog.plugins[name])
    contents.imported.update(FOR_TILED)
    contents.files.update(_more_code() | {DECODER_FILE: runtime.read(OGG_DECODER)})
    limits = {
        "bytes": picture_limits.MOST_MEGABYTES * 2**20,
        "pixels": picture_limits.MOST_MEGAPIXELS * 10**6,
        "side": picture_limits.LONGEST_SIDE,
    }
    scripts = sorted(SOURCES.glob("*.js"), key=lambda file: (file.stem != "link", file))
    additions = Additions(
        facts={"front": ["launcher.web.workshop.front", "WorkshopFront"], "picture_limits": limits},
        script="\n".join(file.read_text("utf-8") for file in scripts),
        style=(SOURCES / "frame.css").read_text("utf-8"),
    )
    return html_of("Borne", Page(contents, runtime), runtime, additions).decode()


def _more_code() -> Files:
    files = [file for pattern in MORE_CODE for file in LAUNCHER_FOLDER.glob(pattern)]
    return {
        file.relative_to(LAUNCHER_FOLDER.parent).as_posix(): file.read_bytes() for file in files
    }
