"""The history and the downloads, as a learner uses them."""

from playwright.sync_api import expect

# The page asks before it is left while long data is still being written.
MAY_LEAVE = "dispatchEvent(new Event('beforeunload', {cancelable: true}))"
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""


def paste(box, text):
    box.evaluate(PASTE, text)


def history_of(pane):
    """Opens it, and returns its rows."""
    if pane.locator(".history").first.is_hidden():
        pane.get_by_role("button", name="History").first.click()
    expect(pane.locator(".history").first).not_to_be_empty()
    return pane.locator(".history li")


def kept_text(pane):
    return "\n".join(history_of(pane).all_text_contents())


def reachable_text(pane):
    return kept_text(pane) + "\n".join(pane.get_by_role("textbox").all_text_contents())


def downloaded(button, folder):
    with button.page.expect_download() as download:
        button.click()
    file = folder / download.value.suggested_filename
    download.value.save_as(file)
    return file


def download_all(tab, folder):
    tab.open_contents()
    return downloaded(tab.button("Download all my work"), folder)
