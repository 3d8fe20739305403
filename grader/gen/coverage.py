"""Put before a Python solution. As that ends, it prints how often each pair of lines ran in turn,
by the pair's hash."""
import atexit as _atexit
import os as _os
import sys as _sys
from typing import Any as _Any

_counts = bytearray(b"0" * 4096)
_last_line = 0


def _trace(frame: _Any, event: str, argument: object) -> _Any:
    global _last_line
    if frame.f_code.co_filename != _trace.__code__.co_filename:
        return None
    pair = (_last_line * 67 + frame.f_lineno) % 4096
    _counts[pair] = min(_counts[pair] + 1, 57)
    _last_line = frame.f_lineno
    return _trace


_atexit.register(_os.write, 2, _counts)
_sys.settrace(_trace)
_sys._getframe().f_trace = _trace
