"""Ways to use a page from a test."""

from support import ROOT

from tutor.web.runtime import RUNTIME_ADDRESS

NODE_MODULES = ROOT / "node_modules"
RUNTIME = NODE_MODULES / "pyodide"
LINES_FOR_A_QUESTION = ["0.31", "hint", "picture", "why", "b", *["solution"] * 4]
PATIENCE = 120_000  # milliseconds: only a failure waits this long


def serve_runtime(context):
    """The runtime's address is answered from the npm package, and no other is reached."""
    context.asked_for = []

    def answer(route):
        context.asked_for.append(url := route.request.url)
        if not url.startswith(RUNTIME_ADDRESS):
            return route.abort()
        file = RUNTIME / url.removeprefix(RUNTIME_ADDRESS)
        return route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})

    context.route(lambda url: url.startswith("https:"), answer)
    return context


class Visitor:
    def __init__(self, context, file):
        self.page, self.errors = context.new_page(), []
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.page.goto(file if isinstance(file, str) else file.as_uri())

    def ready(self):
        self.page.wait_for_selector("#log:not([data-busy])")
        return self

    @property
    def last(self):
        """The tutor's latest reply, as text."""
        return self.page.locator("#log > .tutor").last.inner_text()

    @property
    def everything(self):
        return self.page.get_by_role("log").inner_text()

    def type(self, line):
        self.page.fill("#line", line)
        self.page.press("#line", "Enter")

    def say(self, line):
        self.type(line)
        return self.ready().last

    def tap(self, label):
        self.page.get_by_role("button", name=label, exact=True, disabled=False).last.click()
        return self.ready().last

    def download(self, label, folder):
        with self.page.expect_download() as coming:
            self.tap(label)
        coming.value.save_as(file := folder / coming.value.suggested_filename)
        return file

    def reload(self):
        self.page.reload()
        return self.ready()

    def violations(self):
        """Of accessibility, by axe-core."""
        self.page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run()")["violations"]
        return [(each["id"], node["html"][:200]) for each in found for node in each["nodes"]]
