"""The same scripts run in the page, in tests/browser/test_runtime.py."""

import json

import pytest
from laptop_scripts import SCRIPTS

from fencepost.model.protocol import run_sync


@pytest.mark.parametrize("claim", SCRIPTS)
def test_in_the_sandbox(sandbox, claim):
    script, expected = SCRIPTS[claim]
    asking = sandbox.runner().ask([json.dumps(["script", script])], fresh=True, each=1.5, total=1.5)
    reply = json.loads(run_sync(asking).texts[0])
    assert (reply.get("message"), reply.get("printed", "").strip()) == (None, expected)
