"""Uses the workshop as a pupil does, in a real browser with its network off."""

from tests.visitor import SPY, until

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
UPRIGHT_TABLET = TABLET | {"viewport": {"width": 768, "height": 1024}}


class Pupil:
    def __init__(self, context, file, script=""):
        """`file` may also be an address. This waits for the editor, and not for Python."""
        self.page, self.errors = context.new_page(), []
        self.page.on("pageerror", self.errors.append)
        self.page.add_init_script(SPY + script)
        self.page.goto(file if isinstance(file, str) else file.as_uri())
        self.wait_for_start()

    def wait_for_start(self):
        until(self.page.locator("body.started").count, lambda: self.errors)

    def reload(self):
        self.page.reload()
        self.wait_for_start()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        """Key by key, at the end of the file. The editor indents after a colon."""
        self.page.locator(".cm-content").focus()
        self.keys("Control+End")
        self.page.keyboard.type(text)

    def write(self, text):
        """In place of the whole file, at once."""
        self.page.locator(".cm-content").focus()
        self.keys("Control+a")
        self.page.keyboard.insert_text(text)

    @property
    def code(self):
        """The lines that the editor has drawn: all of them, for a short file."""
        return "\n".join(self.page.locator(".cm-line").all_text_contents())

    @property
    def output(self):
        return self.page.locator("#output").inner_text()

    @property
    def game_texts(self):
        return [text for text, _x, _y in self.page.frames[-1].evaluate("seen.texts")]

    def sees(self, words):
        """In the workshop itself, outside the game."""
        body = self.page.locator("body")
        until(lambda: words in body.inner_text(), lambda: f"{body.inner_text()} {self.errors}")

    def download(self, name, folder):
        with self.page.expect_download() as download:
            self.press(name)
        download.value.save_as(file := folder / download.value.suggested_filename)
        return file
