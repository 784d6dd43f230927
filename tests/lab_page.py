"""Drives the lab's page as a reader does."""

from base64 import b64encode

from playwright.sync_api import expect

from figures import button, slot, until
from visits import wait_for_engine

PHONE = {"width": 375, "height": 660}
DROP = """(target, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, content] of files) {
    const bytes = typeof content === "number" ? new Uint8Array(content)
      : Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], name));
  }
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
SAVING = ".lab[data-saving]"
CALM = """async (busy) => {
  for (let calm = 0, began = performance.now(); calm < 3; ) {
    if (performance.now() - began > 60_000) throw new Error("The lab stayed busy.");
    await new Promise(requestAnimationFrame);
    calm = document.querySelector(busy) ? 0 : calm + 1;
  }
}"""
OPEN_STORE = """const opened = (mode) => new Promise((resolve) => {
  const request = indexedDB.open("pairbypair-lab");
  request.onupgradeneeded = () => request.result.createObjectStore("lab");
  request.onsuccess = () => {
    resolve(request.result.transaction("lab", mode).objectStore("lab"));
    request.result.close();
  };
});"""
READ_STORE = f"""async () => {{
  {OPEN_STORE}
  const store = await opened("readonly");
  const [keys, values] = [store.getAllKeys(), store.getAll()];
  await new Promise((resolve) => {{ store.transaction.oncomplete = resolve; }});
  const character = (byte) => String.fromCharCode(byte);
  const plain = (value) =>
    value instanceof Uint8Array ? btoa(Array.from(value, character).join("")) : value;
  return Object.fromEntries(keys.result.map((key, i) => [key, plain(values.result[i])]));
}}"""
WRITE_STORE = f"""async (entries) => {{
  {OPEN_STORE}
  const store = await opened("readwrite");
  store.clear();
  for (const [key, value] of Object.entries(entries)) {{
    const isFile = key.startsWith("file:");
    store.put(isFile ? Uint8Array.from(atob(value), (byte) => byte.charCodeAt(0)) : value, key);
  }}
  await new Promise((resolve) => {{ store.transaction.oncomplete = resolve; }});
}}"""


class LabPage:
    def __init__(self, page):
        self.page = page
        self.cut, self.form = page.locator("#cut"), page.locator("#train-form")
        self.vocabulary, self.measure = page.locator("#vocabulary"), page.locator("#measure")
        self.decode, self.export = page.locator("#decode"), page.locator("#download")
        self.lines, self.saving = slot(self.cut, "lines"), slot(page, "saving")
        self.started()

    def started(self):
        until(slot(self.page, "erase"), ":enabled")

    def settle(self):
        self.page.evaluate(CALM, f"[aria-busy], {SAVING}")

    def saved(self):
        self.page.evaluate(CALM, SAVING)

    def reload(self, ready=True):
        self.saved()
        self.page.reload()
        self.started()
        if ready:
            wait_for_engine(self.page)

    def control(self, key):
        return self.page.locator(f'[name="work.{key}"]')

    def choose(self, key, label):
        self.control(key).select_option(label=label, force=True)

    def chosen(self, key):
        return self.control(key).evaluate("select => select.selectedOptions[0].textContent")

    def drop(self, target, files):
        """Each file's content is bytes, or a number of zero bytes."""
        sent = [[n, c if isinstance(c, int) else b64encode(c).decode()] for n, c in files.items()]
        target.evaluate(DROP, sent)

    def open(self, target, role, files):
        self.drop(target, files)
        expect(slot(self.page, f"{role}-reading")).to_contain_text("Opened")

    def start_training(self, merges, rules="gpt2", corpus=None):
        if corpus:
            self.control("corpus").select_option("typed")
            self.control("corpusTyped").fill(corpus)
        self.control("rules").select_option(rules)
        self.control("wanted").fill(str(merges))
        button(self.form, "Train").click()

    def train(self, *args, **kwargs):
        self.start_training(*args, **kwargs)
        until(slot(self.form, "trained").filter(has_text="Learned"))

    def type(self, text):
        self.control("cut").select_option("typed", force=True)
        self.control("cutTyped").fill(text)

    def ids(self, column=1):
        """The ids that are written under the tiles."""
        self.settle()
        shown = self.lines.locator(f".row:nth-child({column}) .token-id").all_text_contents()
        return [*map(int, shown)]

    def unfold(self):
        self.page.evaluate(
            "for (const each of document.querySelectorAll('.fold')) each.open = true"
        )

    def copy(self, label):
        """Press one of the first figure's buttons, and give what it put on the clipboard."""
        self.settle()
        button(self.cut, label).first.click()
        expect(slot(self.cut, "copied")).to_contain_text("Copied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def downloaded_ids(self):
        self.unfold()
        with self.page.expect_download() as started:
            button(self.cut, "Download the ids").click()
        lines = started.value.path().read_text().splitlines()
        return [int(token) for line in lines for token in line.split(" ")]

    def scroll(self, box, fraction):
        box.evaluate("(box, f) => { box.scrollTop = f * box.scrollHeight; }", fraction)
        self.settle()

    def download(self, format_label, folder):
        self.export.get_by_label(format_label, exact=True).check()
        self.settle()
        with self.page.expect_download() as started:
            slot(self.export, "download").click()
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def stored(self):
        """All that is in the lab's database, with each file in base64."""
        self.saved()
        return self.page.evaluate(READ_STORE)

    def store(self, entries):
        self.saved()
        self.page.evaluate(WRITE_STORE, entries)
