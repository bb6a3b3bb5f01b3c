"""The programs that these tests need. One that is missing is a failure, never a skip."""

import shutil

import pytest

PACKAGES = (
    "firefox-esr webkit2gtk-driver xvfb xauth dbus-x11 wine wine64 gcc-mingw-w64-x86-64-win32"
)


def needed(program):
    return shutil.which(program) or pytest.fail(
        f"{program} is missing. These tests need micromamba and, from Debian: {PACKAGES}",
        pytrace=False,
    )
