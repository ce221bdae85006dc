"""The process in which analyses run, so that one can be stopped without harm to the kernel."""
