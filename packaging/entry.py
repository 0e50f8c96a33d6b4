"""Where the frozen app starts."""

import os
import sys

from luckdesk.cli import main

if sys.platform == "linux":
    # The loader has read this already. A sound player or a file manager must not inherit it.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
else:
    plugins = "PySide6/plugins" if sys.platform == "win32" else "PySide6/Qt/plugins"
    os.environ["QT_PLUGIN_PATH"] = os.path.normpath(f"{sys.prefix}/{plugins}")

sys.exit(main())
