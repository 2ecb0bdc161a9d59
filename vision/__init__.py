"""Frames to cards, and cards over time to what happened on the table. Knows no rules."""

import os

# ONNX Runtime reports usage to its maker unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
