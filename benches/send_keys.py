"""Taps Space in an X11 window through the XTEST extension, and prints the time of each press.

Usage: send_keys.py WINDOW_ID COUNT
"""

import ctypes
import random
import sys
import time

SPACE = 0x20
FRAME = 1 / 60


def main() -> None:
    window, count = map(int, sys.argv[1:])
    x11, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display, now = ctypes.c_void_p(x11.XOpenDisplay(None)), ctypes.c_ulong(0)
    key = x11.XKeysymToKeycode(display, ctypes.c_ulong(SPACE)) & 0xFF
    x11.XSetInputFocus(display, ctypes.c_ulong(window), 0, now)
    x11.XFlush(display)
    time.sleep(0.3)

    def send(is_down: bool, then_wait: float) -> float:
        sent = time.time()
        xtest.XTestFakeKeyEvent(display, key, is_down, now)
        x11.XFlush(display)
        time.sleep(then_wait)
        return sent

    presses = []
    for _ in range(count):
        presses.append(send(True, 0.02))
        send(False, 0.02 + random.random() * FRAME)
    print(*presses)


if __name__ == "__main__":
    main()
