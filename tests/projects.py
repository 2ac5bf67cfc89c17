"""Brings files into the workshop and out of it, and answers its questions, as a pupil does."""

import io
import zipfile

from tests.visitor import until

NO_PYTHON = "if (window !== top) stop();"  # the game's frame stays empty, which saves seconds
WATCH_DRAG = """() => {
  window.isDraggedOver = false;
  addEventListener("dragover", () => (isDraggedOver = true), { capture: true, once: true });
}"""


def zipped(files, method=zipfile.ZIP_DEFLATED, into=io.BytesIO):
    with zipfile.ZipFile(stream := into(), "w", method) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return stream.getvalue()


def drop(pupil, folder, files, over="body"):
    """Drags files from the desktop, and lets them go over the middle of an element."""
    for name, content in files.items():
        (folder / name).write_bytes(content)
    box = pupil.page.locator(over).bounding_box()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    data = {"items": [], "files": [str(folder / name) for name in files], "dragOperationsMask": 1}
    mouse = pupil.page.context.new_cdp_session(pupil.page)
    pupil.page.evaluate(WATCH_DRAG)

    def drag(step):
        mouse.send("Input.dispatchDragEvent", {"type": step, "data": data, **place})

    def reaches_the_workshop():
        drag("dragEnter")  # again when the workshop has covered the game's frame, as a desktop does
        drag("dragOver")
        return pupil.page.evaluate("isDraggedOver")

    until(reaches_the_workshop)
    drag("drop")
    mouse.detach()


def titled(pupil, name):
    title = pupil.page.locator("#project-name")
    until(lambda: title.text_content() == name, pupil.page.locator("body").inner_text)


def open_project(pupil, folder, name, files):
    drop(pupil, folder, {f"{name}.zip": zipped(files)})
    titled(pupil, name)


def files_of(pupil, folder, button="Download"):
    with zipfile.ZipFile(pupil.download(button, folder)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def question_of(pupil):
    return pupil.page.locator("dialog.question p").first.inner_text()


def answer(pupil, button, text=None):
    question = pupil.page.locator("dialog.question[open]").last
    if text is not None:
        question.locator("input").fill(text)
    question.get_by_role("button", name=button, exact=True).click()
