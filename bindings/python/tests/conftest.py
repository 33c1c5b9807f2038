import signal

# A job that a shell starts in the background ignores Ctrl-C, and its tests would wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)
