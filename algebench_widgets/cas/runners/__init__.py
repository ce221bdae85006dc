"""Where queries run: in a worker process that can be killed, or inline where there is none."""
